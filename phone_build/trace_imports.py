"""Lists the modules that the app may import without its late packs. It runs inside Pyodide.

Yatzy's modules are under /0 and the libraries under /1. On the way, it keeps the code that
`sitecustomize.py` needs.
"""

import dataclasses
import json
import marshal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

# What the libraries import only when they are called.
WHEN_CALLED = """
    encodings.latin_1 encodings.ascii encodings.utf_8_sig _strptime
""".split()  # noqa: SIM905

sys.dont_write_bytecode = True
sys.path += ["/0/modules", "/1/base", "/1/web"]

methods = {}
dataclasses.exec = lambda source, *scopes: exec(
    methods.setdefault(source, compile(source, "<string>", "exec")), *scopes
)

for name in WHEN_CALLED:
    import_module(name)
for file in sorted(Path("/0/modules/yatzy").rglob("*.pyc")):
    parts = file.relative_to("/0/modules").with_suffix("").parts
    # Those that need NumPy or a spreadsheet's libraries fail.
    with suppress(ModuleNotFoundError):
        if parts[-1] != "__main__":
            import_module(".".join(parts).removesuffix(".__init__"))

import_module("yatzy.web.app").App().load_all()
Path("/0/modules/dataclass_methods").write_bytes(marshal.dumps(methods))
# Python has the frozen ones built in.
origins = {name: getattr(module.__spec__, "origin", None) for name, module in sys.modules.items()}
imported = [name for name, origin in origins.items() if origin != "frozen"]
Path("/0/imported.json").write_text(json.dumps(["sitecustomize", *imported]))
