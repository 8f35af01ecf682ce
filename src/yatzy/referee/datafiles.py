"""The referee's own data: topics, vocabulary and example questions."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load(name: str) -> dict[str, Any]:
    source = files(__package__) / "data" / f"{name}.toml"
    return tomllib.loads(source.read_text(encoding="utf-8"))
