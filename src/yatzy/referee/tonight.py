"""Agreeing on house rules: the disputes to settle, and the sheet of what was chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from yatzy.engine import HOUSE_RULES, Dice, HouseRule, Rules
from yatzy.i18n import Language
from yatzy.referee.rulings import topic_question
from yatzy.referee.topics import point
from yatzy.referee.wording import CLASSIC, Wording, wording


class Line(NamedTuple):
    """A label and its text on the sheet."""

    label: str
    text: str


@dataclass(frozen=True)
class Dispute:
    """A classic argument, and the house rule that settles it the other way."""

    topic: str
    question: str
    official: str
    dice: Dice
    rule: HouseRule


@dataclass(frozen=True)
class Sheet:
    """Tonight's rules. `values` are those to check against a printed pad, where pads differ."""

    title: str
    game: str
    house_rules: tuple[Line, ...]
    rest: str
    values_title: str = ""
    values: tuple[Line, ...] = ()


def disputes(rules: Rules | str = CLASSIC, language: Language = "en") -> tuple[Dispute, ...]:
    """The classic disputes that a house rule can settle in this game. Raises `InvalidInput`."""
    rules = Rules.parse(rules)
    return tuple(
        Dispute(
            topic=rule.dispute,
            question=topic_question(rule.dispute, rules, language),
            official=wording(rules, language)(f"referee.official.{rule.dispute}"),
            dice=tuple(point(rule.dispute).example_dice),
            rule=rule,
        )
        for rule in HOUSE_RULES.values()
        if rule.dispute and rules.base in rule.bases and point(rule.dispute).arises_in(rules)
    )


def sheet(
    rules: Rules | str = CLASSIC, language: Language = "en", extra_roll_for: Sequence[str] = ()
) -> Sheet:
    """The house rules that were chosen, for the table to read or print. Raises `InvalidInput`.

    `extra_roll_for` names the players whom the rule `extra-roll` is for.
    """
    rules = Rules.parse(rules)
    text, differ = wording(rules, language), rules.preset.pads_differ

    def meaning(rule: HouseRule) -> str:
        if rule.is_per_player and extra_roll_for:
            return text("sheet.extra_roll", names=extra_roll_for, more=rules.rolls + 1)
        return text.words.rule_text(rule, rules)

    return Sheet(
        title=text("sheet.title"),
        game=text.words.base(rules),
        house_rules=tuple(
            Line(text.words.rule_label(rule, rules), meaning(rule)) for rule in rules.house_rules
        ),
        rest=text("sheet.rest" if rules.house_rules else "sheet.all_official"),
        values_title=text("sheet.values") if differ else "",
        values=_values_to_check(text) if differ else (),
    )


def _values_to_check(text: Wording) -> tuple[Line, ...]:
    """The bonus, every box that the classic pad lacks or scores otherwise, and unused rolls."""
    unfamiliar = (box for box in text.rules.boxes if box not in CLASSIC.boxes)
    return (
        Line(text("pad.bonus"), text("rulebook.bonus_terms")),
        *(Line(text.words.box(box), text.terms(box)) for box in unfamiliar),
        Line(text("sheet.unused_rolls"), text.say("rolls_saved", "rolls_lost")),
    )
