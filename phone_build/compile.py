"""Compiles the modules under /0. It runs inside Pyodide, so that the bytecode is Pyodide's.

Given the libraries under /1, it also compiles Yatzy's templates.
"""

import marshal
import py_compile
import sys
from pathlib import Path

sys.dont_write_bytecode = True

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
        if not keeps_source:
            source.unlink()

if Path("/1").exists():
    sys.path += ["/0/modules", "/1/base", "/1/web"]
    from yatzy.web.rendering import COMPILED_TEMPLATES, compile_templates

    compile_templates()
    Path("/0/modules/yatzy/phone/compiled").write_bytes(marshal.dumps(COMPILED_TEMPLATES))
