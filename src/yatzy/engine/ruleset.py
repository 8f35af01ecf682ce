"""Reading a ruleset written as `BASE+RULE+RULE`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import combinations

from yatzy.engine.errors import InvalidInput
from yatzy.engine.house_rules import HOUSE_RULES, HouseRule, Setting
from yatzy.engine.presets import PRESETS

MAX_RULESET_LENGTH = 300

_BY_NAME = {name: rule for rule in HOUSE_RULES.values() for name in (rule.name, *rule.aliases)}


def read_ruleset(text: str) -> tuple[str, dict[str, Setting]]:
    """The base game, and the setting of each house rule that `text` names, by field."""
    if len(text) > MAX_RULESET_LENGTH:
        raise InvalidInput("ruleset_too_long", limit=MAX_RULESET_LENGTH)
    # A link turns `+` into a space.
    parts = re.findall(r"[^+,\s]+", re.sub(r"\s*=\s*", "=", text.lower().replace("_", "-")))
    bases = list(dict.fromkeys(part for part in parts if part in PRESETS))
    if len(bases) > 1:
        raise InvalidInput("two_bases", first=bases[0], second=bases[1])
    base = bases[0] if bases else "classic"
    settings: dict[str, Setting] = {}
    for part in parts:
        if part in PRESETS:
            continue
        name, equals, value = part.partition("=")
        if name not in _BY_NAME:
            raise unknown_rule(part if name in PRESETS else name, bases[0] if bases else None)
        rule = _BY_NAME[name]
        setting = _read_setting(rule, value if equals else None)
        earlier = settings.setdefault(rule.field_name, setting)
        if earlier != setting:
            raise InvalidInput("rule_twice", first=rule.spell(earlier), second=rule.spell(setting))
    return base, settings


def check_setting(rule: HouseRule, setting: Setting, base: str) -> None:
    """Refuse a setting that is out of range or belongs to another game."""
    if base not in rule.bases:
        raise InvalidInput("rule_wrong_base", name=rule.name, base=base, bases=rule.bases)
    allowed = (True,) if rule.values is None else rule.values
    if type(setting) is not type(allowed[0]) or setting not in allowed:
        raise _bad_setting(rule, str(setting))


def check_together(rules: Iterable[HouseRule]) -> None:
    """Refuse the first two rules that contradict each other."""
    for rule, other in combinations(rules, 2):
        if rule.contradicts(other):
            raise InvalidInput("rules_contradict", rule=rule, name=rule.name, other=other)


def unknown_rule(name: str, base: str | None = None) -> InvalidInput:
    """The error for a name that is no rule. Given a base game, it suggests only rules of that."""
    valid = [known for known, rule in _BY_NAME.items() if base is None or base in rule.bases]
    valid += [] if base else PRESETS
    # `unlocked-dice` is spelled much like `locked-dice`, but asks for the opposite.
    alike = [other for other in valid if _is_negative(other) == _is_negative(name)]
    return InvalidInput("unknown_rule", name=name, nearest=close_match(name, alike))


def close_match(name: object, valid: Iterable[str]) -> str | None:
    """The valid name of which `name` looks like a misspelling or the beginning, if any."""
    typed, names = str(name)[:60], list(valid)
    begun = [other for other in names if len(typed) > 2 and other.startswith(typed)]
    return next(iter(get_close_matches(typed, names, n=1, cutoff=0.7) or begun), None)


def _is_negative(name: str) -> bool:
    return name.startswith(("no", "un"))


def nearest(name: object, valid: Iterable[str]) -> str:
    """The valid name that is spelled most like `name`."""
    return get_close_matches(str(name)[:60], list(valid), n=1, cutoff=0)[0]


def _read_setting(rule: HouseRule, value: str | None) -> Setting:
    if rule.values is None and value is None:
        return True
    if rule.values is None or not value:
        raise _bad_setting(rule, value or "")
    return int(value) if re.fullmatch("[0-9]+", value) else value


def _bad_setting(rule: HouseRule, value: str) -> InvalidInput:
    if rule.values is None:
        return InvalidInput("rule_takes_no_value", name=rule.name)
    if isinstance(rule.values, range):
        return InvalidInput("rule_range", name=rule.name, low=rule.values[0], high=rule.values[-1])
    meant = close_match(value, rule.values)
    closest = meant and rule.spell(meant)
    return InvalidInput("rule_choice", name=rule.name, values=rule.values, nearest=closest)
