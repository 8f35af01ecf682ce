"""Python for the phone: the modules that it needs, compiled ahead and packed by when it does."""

import gzip
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution, version
from pathlib import Path

from phone_build.tools import HERE, PACKAGE, cached_folder, node_modules, run_node

# By pack. They are copied from this environment, without machine code, so versions match.
LIBRARIES = {
    "base": "cachetools",
    "web": "annotated-doc annotated-types anyio fastapi jinja2 markupsafe opentelemetry-api "
    "pydantic pydantic-core python-multipart segno starlette typing-extensions typing-inspection",
    "numpy": "numpy",
    "sheets": "chardet defusedxml et-xmlfile openpyxl",
}
_PLATFORM = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --ignore-requires-python"
# Stable releases of NumPy have no wheel for this platform.
_NUMPY = "2.6.0rc1"

_UNUSED_IN_LIBRARIES = """
    */tests/* *.pyi *.pxd *.pyx *.c *.h *.a *.lib *.ini *.pc *.typed *.md *.hpp *.dist-info/*
    *__pycache__/* ../* bin/* */_examples/* *_tests.* pydantic/v1/* pydantic/mypy.py
    numpy/f2py/* numpy/testing/* anyio/_backends/_trio.py anyio/pytest_plugin.py */testclient.py
    segno/cli.py
""".split()  # noqa: SIM905
_UNUSED_IN_YATZY = """
    */__pycache__/* yatzy/cli/* yatzy/server/* yatzy/web/static/* yatzy/phone/*/*
""".split()  # noqa: SIM905
_UNUSED_IN_STDLIB = """
    _pyrepl/* argparse.py configparser.py
    _pydatetime.py _pydecimal.py _pyio.py bdb.py cProfile.py doctest.py ftplib.py
    http/cookiejar.py http/server.py imaplib.py mailbox.py modulefinder.py multiprocessing/*
    optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pydoc.py smtplib.py
    trace.py unittest/* wave.py wsgiref/* xmlrpc/*
""".split()  # noqa: SIM905
_REFEREE_MODEL = "yatzy/referee/*model*"


def write_packs(site: Path) -> list[Distribution]:
    """Write the standard library and the packs. Gives the libraries that went into them."""
    wheels = _wasm_wheels()
    special = {
        found.name.replace("_", "-"): found for found in Distribution.discover(path=[str(wheels)])
    }
    libraries = {
        pack: [special.get(name) or distribution(name) for name in names.split()]
        for pack, names in LIBRARIES.items()
    }
    every = [library for pack in libraries.values() for library in pack]
    recipe = [HERE / "compile.py", HERE / "in_pyodide.mjs", HERE / "package-lock.json"]
    versions = [library.version for library in every]
    pins = repr([LIBRARIES, versions, _UNUSED_IN_LIBRARIES, _UNUSED_IN_STDLIB, _REFEREE_MODEL])
    theirs = cached_folder(
        "libraries", recipe, lambda folder: _pack_libraries(folder, libraries), pins
    )
    sources = sorted(_files(PACKAGE.parent, _UNUSED_IN_YATZY, within="yatzy"))
    inputs = recipe + [PACKAGE.parent / path for path in sources]
    ours = cached_folder("yatzy", inputs, lambda folder: _pack_yatzy(folder, sources, theirs), pins)
    shutil.copy(theirs / "python_stdlib.zip", site / "runtime")
    (site / "packs").mkdir()
    for pack in (*theirs.glob("*.pack"), *ours.glob("*.pack")):
        shutil.copy(pack, site / "packs")
    return every


def _wasm_wheels() -> Path:
    wanted = [f"numpy=={_NUMPY}", f"pydantic-core=={version('pydantic-core')}"]

    def install(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        subprocess.run([*pip, *_PLATFORM.split(), "--target", folder, *wanted], check=True)

    return cached_folder("wheels", [], install, key=" ".join(wanted))


def _pack_libraries(folder: Path, libraries: dict[str, list[Distribution]]) -> None:
    for pack, members in libraries.items():
        for library in members:
            for file in library.files or ():
                is_native = file.suffix in (".so", ".pyd") and "emscripten" not in file.name
                if not is_native and not _matches(file.as_posix(), _UNUSED_IN_LIBRARIES):
                    _copy(Path(file.locate()), folder / pack / file)
    with zipfile.ZipFile(node_modules() / "pyodide" / "python_stdlib.zip") as stdlib:
        used = [name for name in stdlib.namelist() if not _matches(name, _UNUSED_IN_STDLIB)]
        stdlib.extractall(folder / "stdlib", used)
    run_node("in_pyodide.mjs", HERE / "compile.py", folder)
    for pack in libraries:
        _write_pack(folder / f"{pack}.pack", folder / pack, _files(folder / pack))
    with zipfile.ZipFile(folder / "python_stdlib.zip", "w") as stdlib:
        for path in _files(folder / "stdlib"):
            content = (folder / "stdlib" / path).read_bytes()
            stdlib.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 9)


def _pack_yatzy(folder: Path, sources: list[str], libraries: Path) -> None:
    root = folder / "modules"
    for path in sources:
        _copy(PACKAGE.parent / path, root / path)
    run_node("in_pyodide.mjs", HERE / "compile.py", folder, libraries)
    _write_pack(folder / "yatzy.pack", root, _files(root, [_REFEREE_MODEL]))
    model = [path for path in _files(root) if fnmatch(path, _REFEREE_MODEL)]
    _write_pack(folder / "referee.pack", root, model)


def _write_pack(pack: Path, root: Path, paths: list[str]) -> None:
    """The format that `unpack` in phone/scripts/python.js reads."""
    contents = {path: (root / path).read_bytes() for path in paths}
    index = json.dumps([[path, len(content)] for path, content in contents.items()])
    pack.write_bytes(gzip.compress(b"".join([index.encode(), b"\n", *contents.values()]), mtime=0))


def _files(root: Path, unused: Iterable[str] = (), within: str = "") -> list[str]:
    found = (file for file in (root / within).rglob("*") if file.is_file())
    paths = (file.relative_to(root).as_posix() for file in found)
    return sorted(path for path in paths if not _matches(path, unused))


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
