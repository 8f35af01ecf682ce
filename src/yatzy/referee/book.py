"""The rule book: what a newcomer needs to learn the game that is being played."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from yatzy.engine import Box, Dice, Rules
from yatzy.engine.examples import example
from yatzy.i18n import Language
from yatzy.referee.rulings import Ruling, ruling_on
from yatzy.referee.tonight import Line, sheet
from yatzy.referee.topics import DISPUTES, point
from yatzy.referee.wording import CLASSIC, Wording, joined, side_by_side, wording

_COMMON_QUESTIONS = (
    "vs_yahtzee", "bonus", "max_score", "straights", "strike.nothing_fits", "box_reuse",
    "box_reuse.slip", "yatzy.second", "rolls_per_turn.stopping",
)  # fmt: skip
_ON_LOWER = ("vs_yahtzee", "straights", "yatzy.second")


@dataclass(frozen=True)
class BoxRow:
    """A box, with an example roll split into the dice it `used` and the `spare` ones."""

    box: str
    name: str
    needs: str
    pays: str
    used: Dice
    spare: Dice
    points: int
    highest: int
    house_rule: str


@dataclass(frozen=True)
class Comparison:
    """Where two games differ: each row is a label and a text for each of the `columns`."""

    columns: tuple[str, str]
    rows: tuple[tuple[str, str, str], ...]


@dataclass(frozen=True)
class Section:
    """A heading and, in this order, whichever parts it has."""

    id: str
    title: str
    paragraphs: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    rows: tuple[BoxRow, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    comparison: Comparison | None = None


@dataclass(frozen=True)
class RuleBook:
    """The whole rule book for one ruleset, in one language."""

    title: str
    game: str
    max_score: int
    sections: tuple[Section, ...]


def rule_book(rules: Rules | str = CLASSIC, language: Language = "en") -> RuleBook:
    """The whole game explained, with the numbers of `rules`. Raises `InvalidInput`."""
    rules = Rules.parse(rules)
    text = wording(rules, language)
    sections = (*_playing(text), *_scoring(text), *_settling(text))
    return RuleBook(text("rulebook.title"), text.words.base(rules), rules.max_score, sections)


def _playing(text: Wording) -> Iterable[Section]:
    glance = tuple(
        Line(text(f"rulebook.glance.{name}"), text(f"rulebook.glance.{name}.value"))
        for name in ("players", "age", "time", "equipment")
    )
    yield Section("about", *_prose("about", text, text.say("aim")), lines=glance)
    yield Section("setup", *_prose("setup", text, text.say("names", "who_starts", "clockwise")))
    rolling = text.say(
        "rolls", "rolls_keep", "reroll_free", "reroll_locked", "rolls_saved", "rolls_extra"
    )
    writing = text.say("one_box_a_turn", *point("order").says, "order_forced")
    missing = text.say("no_passing", "strike", "box_once")
    yield Section("turn", *_prose("turn", text, rolling, writing, missing))


def _scoring(text: Wording) -> Iterable[Section]:
    rules = text.rules
    upper, lower = _rows(rules.upper_boxes, text), _rows(rules.lower_boxes, text)
    yield Section("upper", *_prose("upper", text, text.say("upper")), rows=upper)
    bonus = text.say("bonus", "bonus_par", "bonus_none", "bonus_out_of_reach")
    yield Section("bonus", *_prose("bonus", text, bonus))
    if lower:
        again = text.say(*point("yatzy.second").says)
        yield Section("lower", *_prose("lower", text, text.say("lower"), again), rows=lower)
    ending = text.say(*point("winner").says)
    highest = text.say("max_score", "max_score_extra")
    yield Section("winning", *_prose("winning", text, ending, highest))


def _settling(text: Wording) -> Iterable[Section]:
    rules, language, lower = text.rules, text.words.language, text.rules.lower_boxes
    tonight = sheet(rules, language)
    agreed = _prose("house_rules", text, text.say("house_rules_agree", "house_rules_none"))
    yield Section("house_rules", *agreed, lines=tonight.house_rules)
    if tonight.values:
        yield Section("values", *_prose("values", text, tonight.values_title), lines=tonight.values)
    for name, topics in (
        ("disputes", [topic for topic in DISPUTES if point(topic).arises_in(rules)]),
        ("questions", [topic for topic in _COMMON_QUESTIONS if lower or topic not in _ON_LOWER]),
    ):
        rulings = tuple(ruling_on(topic, rules, language) for topic in topics)
        yield Section(name, *_prose(name, text), rulings=rulings)
    if lower:
        yield Section("comparison", *_prose("comparison", text), comparison=_comparison(text))


def _prose(section: str, text: Wording, *paragraphs: str) -> tuple[str, tuple[str, ...]]:
    return text(f"rulebook.section.{section}"), paragraphs


def _rows(boxes: Iterable[Box], text: Wording) -> tuple[BoxRow, ...]:
    return tuple(_row(box, text) for box in boxes)


def _row(box: Box, text: Wording) -> BoxRow:
    rules, words = text.rules, text.words
    used, spare = example(box, rules.dice)
    if box.counts == "all":
        used, spare = used + spare, ()
    changed_by = (rule for rule in rules.house_rules if box.id in rule.changes)
    return BoxRow(
        box=box.id,
        name=words.box(box),
        needs=words.needs(box),
        pays=text.pays(box),
        used=used,
        spare=spare,
        points=box.score(used + spare),
        highest=text.highest(box),
        house_rule=joined((words.rule_label(rule, rules) for rule in changed_by), " · "),
    )


def _comparison(text: Wording) -> Comparison:
    ours, theirs = (wording(game, text.words.language) for game in side_by_side(text.rules))

    def row(label: str, cell: Callable[[Wording], str]) -> tuple[str, str, str]:
        return label, cell(ours), cell(theirs)

    def box_row(box: Box) -> tuple[str, str, str]:
        return row(text.words.box(box), lambda game: _box_cell(box.id, game))

    rows = (
        row(text("rulebook.compare.dice"), lambda game: str(game.rules.dice)),
        row(text("rulebook.compare.boxes"), lambda game: str(len(game.rules.boxes))),
        row(text("pad.bonus"), lambda game: game("rulebook.bonus_terms")),
        *map(box_row, ours.rules.lower_boxes),
        row(text("rulebook.compare.second"), _second_yatzy_cell),
        row(text("rulebook.compare.highest"), lambda game: str(game.rules.max_score)),
    )
    differing = tuple((label, left, right) for label, left, right in rows if left != right)
    return Comparison((ours.facts["game"], theirs.facts["game"]), differing)


def _box_cell(box_id: str, game: Wording) -> str:
    if box_id not in game.rules.box_ids:
        return game("rulebook.compare.absent")
    return game.terms(game.rules.box(box_id))


def _second_yatzy_cell(game: Wording) -> str:
    return game("rulebook.compare.joker" if game.holds("extra") else "rulebook.compare.nothing")
