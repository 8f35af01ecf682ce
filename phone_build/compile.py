"""Compiles the modules under /0. It runs inside Pyodide, so that the bytecode is Pyodide's.

Given the libraries under /1, it also compiles Yatzy's templates.
"""

import marshal
import py_compile
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

sys.dont_write_bytecode = True

# Without a source beside it, only the magic number of a file is checked.
HEADER = MAGIC_NUMBER + bytes(12)
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH


def without_lines(code: CodeType) -> CodeType:
    """A traceback then names the function's first line. The lines are a tenth of the size."""
    constants = [without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    # Each entry says that eight instructions are on the same line as those before.
    same_line = b"\xef\x00" * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=tuple(constants), co_linetable=same_line)


for root in Path("/0").iterdir():
    for source in sorted(root.rglob("*.py")):
        name = source.relative_to(root).as_posix()
        # These read their own source as they load.
        if name.startswith("anyio/") and source.name == "__init__.py":
            py_compile.compile(str(source), dfile=name, doraise=True, invalidation_mode=UNCHECKED)
            continue
        # Docstrings are a third of the size.
        code = compile(source.read_bytes(), name, "exec", optimize=2)
        source.with_suffix(".pyc").write_bytes(HEADER + marshal.dumps(without_lines(code)))
        source.unlink()

if Path("/1").exists():
    sys.path += ["/0/modules", "/1/base", "/1/web"]
    from yatzy.web.rendering import COMPILED_TEMPLATES, compile_templates

    compile_templates()
    templates = {name: without_lines(code) for name, code in COMPILED_TEMPLATES.items()}
    Path("/0/modules/yatzy/phone/compiled").write_bytes(marshal.dumps(templates))
    # Jinja looks for each file, but takes its code from the above.
    for template in Path("/0/modules/yatzy/web/templates").rglob("*.html"):
        template.write_bytes(b"")
