"""Lists the modules that the app may import without its late packs. It runs inside Pyodide.

Yatzy's modules are under /0 and the libraries under /1. On the way, it keeps the code that
`sitecustomize.py` needs for a start.
"""

import dataclasses
import dis
import json
import marshal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import CodeType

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
import_module("yatzy.phone.bridge")
del dataclasses.exec
Path("/0/modules/dataclass_methods").write_bytes(marshal.dumps(methods))


def imported_by(code):
    """Inside its functions too."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imported_by(constant)


def try_import(name):
    """Those that need NumPy, a spreadsheet's libraries or a computer fail."""
    with suppress(ModuleNotFoundError):
        return import_module(name)


for name in WHEN_CALLED:
    import_module(name)
for file in sorted(Path("/0/modules/yatzy").rglob("*.pyc")):
    name = ".".join(file.relative_to("/0/modules").with_suffix("").parts).removesuffix(".__init__")
    if file.stem != "__main__" and (module := try_import(name)):
        for other in imported_by(module.__loader__.get_code(name)):
            try_import(other)

import_module("yatzy.web.app").App().load_all()
# Python has the frozen ones built in.
origins = {name: getattr(module.__spec__, "origin", None) for name, module in sys.modules.items()}
imported = [name for name, origin in origins.items() if origin != "frozen"]
Path("/0/imported.json").write_text(json.dumps(["sitecustomize", *imported]))
