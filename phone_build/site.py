"""Putting the folder together."""

import json
import shutil
import sys
from pathlib import Path

from phone_build import pages
from phone_build.ahead import write_ahead
from phone_build.licences import write_licences
from phone_build.packs import write_packs
from phone_build.release import File, write_release
from phone_build.servers import Servers
from phone_build.tools import PACKAGE, WORK, node_modules, run_node

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def build(site: Path, servers: Servers, address: str = "") -> list[File]:
    """Write the app into `site`, in place of any earlier build, and list its files.

    `address` is where it will be published, ending in a slash. Only link previews use it.
    """
    _clear(site)
    _copy_runtime(site / "runtime")
    write_licences(site, write_packs(site))
    shutil.copytree(PACKAGE / "phone" / "icons", site / "icons")
    shutil.copytree(
        PACKAGE / "web" / "static", site / "static", ignore=shutil.ignore_patterns("*.js")
    )
    for name in ("check.js", "splash.css", "join.css"):
        shutil.copy(PACKAGE / "phone" / "scripts" / name, site)
    built = {
        "words": pages.shell_words("phone"),
        "guest_words": pages.shell_words("join"),
        "ahead": write_ahead(site),
        "servers": servers._asdict(),
    }
    (WORK / "built.json").write_text(json.dumps(built))
    run_node("bundle.mjs", PACKAGE, site, WORK / "built.json")
    pages.write_shell(site, address, servers.relays)
    pages.write_guest_page(site, address, servers.relays)
    pages.write_reading(site, address)
    return write_release(site)


def _clear(site: Path) -> None:
    if site.exists():
        if any(site.iterdir()) and not (site / "runtime").is_dir():
            sys.exit(f"{site} holds something other than the app, so it is left as it is.")
        shutil.rmtree(site)


def _copy_runtime(folder: Path) -> None:
    pyodide = node_modules() / "pyodide"
    folder.mkdir(parents=True)
    for name in _RUNTIME:
        shutil.copyfile(pyodide / name, folder / name)
    # The lock file lists packages to fetch from elsewhere, and the app fetches none.
    lock = json.loads((pyodide / "pyodide-lock.json").read_text(encoding="utf-8"))
    (folder / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}))
