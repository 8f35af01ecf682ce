"""Every text, by dotted key and language."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from yatzy.i18n.language import Language


@cache
def catalogue() -> dict[str, dict[Language, str]]:
    sources = (files(__package__) / "words").iterdir()
    return {
        key: texts
        for source in sources
        if source.name.endswith(".toml")
        for key, texts in flatten(tomllib.loads(source.read_text(encoding="utf-8")))
    }


def flatten(table: dict[str, Any], key: str = "") -> Iterator[tuple[str, dict[Language, str]]]:
    texts: Any = {name: value for name, value in table.items() if isinstance(value, str)}
    if texts:
        yield key, texts
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{key}.{name}" if key else name)
