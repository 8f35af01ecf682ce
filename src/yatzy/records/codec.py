"""Rules and events as plain JSON values, the same in the database and in a game record."""

from dataclasses import asdict
from typing import Any, get_args

from yatzy.engine import Rules
from yatzy.engine.events import Event

EVENT_TYPES: dict[str, type[Event]] = {kind.__name__.lower(): kind for kind in get_args(Event)}


def encode_rules(rules: Rules) -> dict[str, Any]:
    """Every setting spelled out, so that a changed default cannot change an old game."""
    return asdict(rules)


def decode_rules(settings: dict[str, Any]) -> Rules:
    return Rules(**settings)


def encode_event(event: Event) -> dict[str, Any]:
    fields = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in vars(event).items()
        if value is not None
    }
    return {"type": type(event).__name__.lower(), **fields}


def decode_event(fields: dict[str, Any]) -> Event:
    """The event that `encode_event` wrote. It is taken on trust."""
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()
    }
    return EVENT_TYPES[values.pop("type")](**values)
