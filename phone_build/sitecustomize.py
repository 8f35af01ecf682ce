"""Runs as the phone's Python starts, and gives dataclasses the code that was compiled ahead.

They write their methods as source, and compiling that is a quarter of the time that imports take.
"""

import dataclasses
import marshal
from pathlib import Path

_COMPILED = marshal.loads(Path(__file__).with_name("dataclass_methods").read_bytes())
dataclasses.exec = lambda source, *scopes: exec(_COMPILED.get(source, source), *scopes)
