"""The licences of all that the site carries, in one file."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path

from phone_build.tools import HERE, PACKAGE, node_modules

_RULE = "=" * 79


def write_licences(site: Path, libraries: Iterable[Distribution]) -> None:
    """Raises `ValueError` for a library that names no licence."""
    pyodide = json.loads((node_modules() / "pyodide" / "package.json").read_text("utf-8"))
    sections = {"Yatzy": (HERE.parent / "LICENSE").read_text("utf-8")}
    for file in sorted((HERE / "licences").iterdir()):
        sections[file.stem] = file.read_text("utf-8").replace("{pyodide}", pyodide["version"])
    for file in sorted((PACKAGE / "web" / "static" / "fonts").glob("*.txt")):
        sections[f"The font {file.stem}.woff2"] = file.read_text("utf-8")
    sections["idb-keyval"] = (node_modules() / "idb-keyval" / "LICENCE").read_text("utf-8")
    noble = node_modules() / "@noble" / "secp256k1"
    sections["noble-secp256k1"] = (noble / "LICENSE").read_text("utf-8")
    for library in libraries:
        sections[f"{library.name} {library.version}"] = _licence(library)
    text = "\n".join(f"{_RULE}\n{name}\n{_RULE}\n\n{body}\n" for name, body in sections.items())
    (site / "licences.txt").write_text(text, encoding="utf-8")


def _licence(library: Distribution) -> str:
    texts = [
        file.read_text("utf-8")
        for file in library.files or ()
        if ".dist-info" in file.parts[0] and re.search("LICEN[CS]E|COPYING|NOTICE", str(file), re.I)
    ]
    if not texts:
        raise ValueError(f"{library.name} comes without its licence")
    return "\n".join(texts)
