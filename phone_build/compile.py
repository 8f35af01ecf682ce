"""Compiles the modules under /0. It runs inside Pyodide, so that the bytecode is Pyodide's.

Given the libraries under /1, it also compiles Yatzy's templates.
"""

import marshal
import py_compile
import sys
from pathlib import Path
from types import CodeType

sys.dont_write_bytecode = True

IS_YATZY = Path("/1").exists()
HEADER_BYTES = 16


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
        keeps_source = name.startswith("anyio/") and source.name == "__init__.py"
        py_compile.compile(
            str(source),
            cfile=None if keeps_source else f"{source}c",
            dfile=name,
            doraise=True,
            # Docstrings are a third of the size.
            optimize=0 if keeps_source else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        if keeps_source:
            continue
        source.unlink()
        if not IS_YATZY:
            compiled = source.with_suffix(".pyc")
            data = compiled.read_bytes()
            code = without_lines(marshal.loads(data[HEADER_BYTES:]))
            compiled.write_bytes(data[:HEADER_BYTES] + marshal.dumps(code))

if IS_YATZY:
    sys.path += ["/0/modules", "/1/base", "/1/web"]
    from yatzy.web.rendering import COMPILED_TEMPLATES, compile_templates

    compile_templates()
    Path("/0/modules/yatzy/phone/compiled").write_bytes(marshal.dumps(COMPILED_TEMPLATES))
    # Jinja looks for each file, but takes its code from the above.
    for template in Path("/0/modules/yatzy/web/templates").rglob("*.html"):
        template.write_bytes(b"")
