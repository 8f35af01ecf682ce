"""`release.json`: every file of the site, by which a phone fetches it and knows an update."""

import gzip
import json
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path
from typing import TypedDict

TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
# Fetched in the background, once a game can start.
_LATE = """
    packs/numpy* packs/referee* packs/rest* packs/sheets* *.txt */*.html static/*.css icons/*
""".split()  # noqa: SIM905
_EARLY = "static/fonts.css"
# The browser fetches these by itself, or needs them only until the app is there. A guest needs
# the internet anyway, and so always gets the newest page.
_UNLISTED = ("release.json", "service_worker.js", "ahead/", "join.")


class File(TypedDict):
    """One file of a release. A `late` one is not needed to start a game."""

    path: str
    type: str
    size: int
    gzipped: int
    sha256: str
    late: bool


def write_release(site: Path) -> list[File]:
    """List the folder as it stands. The version changes whenever any file does."""
    paths = sorted(file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file())
    files = [_describe(site, path) for path in paths if not path.startswith(_UNLISTED)]
    version = sha256(json.dumps(files).encode()).hexdigest()[:16]
    (site / "release.json").write_text(json.dumps({"version": version, "files": files}))
    return files


def _describe(site: Path, path: str) -> File:
    content = (site / path).read_bytes()
    return File(
        path=path,
        type=TYPES.get(Path(path).suffix, "application/octet-stream"),
        size=len(content),
        gzipped=len(gzip.compress(content, 6)),
        sha256=sha256(content).hexdigest(),
        late=path != _EARLY and any(fnmatch(path, pattern) for pattern in _LATE),
    )


def megabytes(files: list[File]) -> tuple[float, float]:
    """The gzipped size of the whole release, and of what the first game needs."""
    first = sum(file["gzipped"] for file in files if not file["late"])
    return sum(file["gzipped"] for file in files) / 1e6, first / 1e6
