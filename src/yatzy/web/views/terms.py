"""What has changed in a lobby since a device agreed to its rules."""

from typing import NamedTuple

from yatzy.engine import Rules
from yatzy.i18n import Words
from yatzy.model import Table, Terms


class Changes(NamedTuple):
    """The terms that have come and gone, each in a few words."""

    added: list[str]
    dropped: list[str]


def changes_for(table: Table, device: str, words: Words) -> Changes:
    """How the terms differ from those that the device had agreed to, if it had."""
    earlier = _labels(table.earlier_terms.get(device, table.terms), words)
    now = _labels(table.terms, words)
    return Changes(
        added=[label for key, label in now.items() if earlier.get(key) != label],
        dropped=[label for key, label in earlier.items() if key not in now],
    )


def _labels(terms: Terms, words: Words) -> dict[object, str]:
    """By what each is about, so that a new value for a rule does not also count as dropping it."""
    rules = Rules.parse(terms.ruleset)
    for_all = (rule for rule in rules.house_rules if not rule.is_per_player)
    return {
        "base": words.base(rules),
        "mode": words(f"mode.{terms.mode}"),
        **{rule: words.rule_label(rule, rules) for rule in for_all},
        **{("hints", name): words("lobby.hints_for", name=name) for name in terms.hints},
        **{("roll", name): words("lobby.extra_roll_for", name=name) for name in terms.extra_roll},
    }
