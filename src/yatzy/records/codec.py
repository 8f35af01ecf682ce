"""Rules and events as plain JSON values, the same in the database and in a game record.

The format grows without a new version. Whatever is added is written only in the games that use it,
so an older release loses just those games, and knows them by the name that it does not know.
"""

from dataclasses import MISSING, fields
from typing import Any, get_args

from yatzy.engine import HOUSE_RULES, PRESETS, InvalidInput, Rules
from yatzy.engine.events import Event

EVENT_TYPES: dict[str, type[Event]] = {kind.__name__.lower(): kind for kind in get_args(Event)}
_TYPE_NAMES = {kind: name for name, kind in EVENT_TYPES.items()}

# Never add to these: a release that does not know a setting cannot open a game that has it.
_ALWAYS_WRITTEN = (
    *("base", "locked_dice", "five_as_house", "four_as_two_pairs", "forced", "floor"),
    *("upper_first", "yatzy_pips", "no_saving", "rolls", "bonus_at", "bonus"),
)


class NeedsNewer(InvalidInput):
    """The game is whole, but uses a rule, a base game or an event that this release lacks."""


def encode_rules(rules: Rules) -> dict[str, Any]:
    """The first release's settings spelled out, and each later house rule that is switched on."""
    switched_on = (rule.field_name for rule in rules.house_rules)
    return {name: getattr(rules, name) for name in (*_ALWAYS_WRITTEN, *switched_on)}


def decode_rules(settings: dict[str, Any]) -> Rules:
    """The rules that `encode_rules` wrote. Raises `NeedsNewer` for any that are unknown here."""
    known = {"base", *(rule.field_name for rule in HOUSE_RULES.values())}
    if unknown := [name for name in settings if name not in known]:
        raise NeedsNewer("needs_newer_yatzy", name=unknown[0].replace("_", "-"))
    if settings.get("base", "classic") not in PRESETS:
        raise NeedsNewer("needs_newer_yatzy", name=settings["base"])
    try:
        return Rules(**settings)
    except InvalidInput as error:
        # A later release may give a rule more values or more games.
        name = error.details["name"]
        if name in HOUSE_RULES:
            name = HOUSE_RULES[name].spell(settings[HOUSE_RULES[name].field_name])
        raise NeedsNewer("needs_newer_yatzy", name=name) from error


def encode_event(event: Event) -> dict[str, Any]:
    """An event's type and fields. None is left out, so it is the default for any new field."""
    values = {"type": _TYPE_NAMES[type(event)], **vars(event)}
    if None in values.values():
        return {name: value for name, value in values.items() if value is not None}
    return values


def decode_event(event: dict[str, Any]) -> Event:
    """The event that `encode_event` wrote, on trust. Raises `NeedsNewer` as `check_known` does."""
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in event.items()
    }
    try:
        return EVENT_TYPES[values.pop("type")](**values)
    except (KeyError, TypeError):
        check_known(event)
        raise


def check_known(event: dict[str, Any]) -> None:
    """Raise `NeedsNewer` if the event's type, or one of its fields, is unknown here."""
    name = event.get("type")
    if not isinstance(name, str):
        return
    if name not in EVENT_TYPES:
        raise NeedsNewer("needs_newer_yatzy", name=name)
    known = fields(EVENT_TYPES[name])
    unknown = event.keys() - {"type", *(field.name for field in known)}
    # With a field missing as well, one has been garbled rather than added.
    if unknown and all(field.name in event or field.default is not MISSING for field in known):
        raise NeedsNewer("needs_newer_yatzy", name=f"{name}.{min(unknown)}")
