"""A ruling on a topic, under the rules in force."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from yatzy.engine import Dice, HouseRule, Rules
from yatzy.i18n import Language
from yatzy.referee.topics import Point, Verdict, point
from yatzy.referee.wording import CLASSIC, Wording, home_of, joined, wording


class Score(NamedTuple):
    name: str
    points: int


class Suggestion(NamedTuple):
    topic: str
    question: str


@dataclass(frozen=True)
class Ruling:
    """The referee's answer. A text that does not apply is empty; `topic` is None when unsure."""

    topic: str | None
    verdict: Verdict | None = None
    question: str = ""
    verdict_text: str = ""
    reason: str = ""
    source: str = ""
    families: str = ""
    house_rules: tuple[HouseRule, ...] = ()
    dice: Dice = ()
    scores: tuple[Score, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()

    @property
    def answer(self) -> str:
        """The whole ruling as one text."""
        lines = (
            self.question,
            joined([self.verdict_text, self.reason]),
            *(f"  {name}: {points}" for name, points in self.scores),
            *(f"  {question}" for _, question in self.suggestions),
            self.source,
            self.families,
        )
        return joined(lines, "\n")


def topic_question(topic_id: str, rules: Rules = CLASSIC, language: Language = "en") -> str:
    """The question that a ruling on the topic answers."""
    return wording(rules, language)(f"referee.question.{point(topic_id).id.replace('.', '_')}")


def ruling_on(topic_id: str, rules: Rules = CLASSIC, language: Language = "en") -> Ruling:
    """The ruling on a topic, without a question being typed."""
    return rule(point(topic_id), wording(rules, language))


def rule(subject: Point, text: Wording, named_boxes: Sequence[str] = ()) -> Ruling:
    """The ruling on a point. Where the question named some of its boxes, those are explained."""

    def reason(text: Wording) -> str:
        return joined([_boxes(subject, text, named_boxes), sentences(subject, text)])

    instead = (verdict for fact, verdict in subject.verdict_with.items() if text.holds(fact))
    verdict = next(instead, subject.verdict)
    behind = house_rules_behind(reason, text)
    return Ruling(
        topic=subject.topic,
        verdict=verdict,
        question=_question(subject, text, named_boxes),
        verdict_text=text(f"referee.verdict.{verdict}") if verdict else "",
        reason=reason(text),
        source=source(behind, text, settled=subject.official),
        families=families(subject, text),
        house_rules=behind,
    )


def sentences(subject: Point, text: Wording) -> str:
    """What there is to say on a point, led by the house rule that settles it."""
    settling = (rule for rule in text.rules.house_rules if rule.dispute == subject.id)
    house = (text.words.rule_text(rule, text.rules) for rule in settling)
    return joined([*house, text.say(*subject.says)])


def house_rules_behind(answer: Callable[[Wording], object], text: Wording) -> tuple[HouseRule, ...]:
    """The house rules without which the answer would have been another."""
    rules, language, given = text.rules, text.words.language, answer(text)
    return tuple(
        rule
        for rule in rules.house_rules
        if answer(wording(rules.without(rule), language)) != given
    )


def source(house_rules: Sequence[HouseRule], text: Wording, *, settled: bool = True) -> str:
    if not house_rules:
        return text("referee.source.official" if settled else "referee.source.unsettled")
    labels = [text.words.rule_label(rule, text.rules) for rule in house_rules]
    quoted = [text.words("format.quoted", text=label) for label in labels]
    return text("referee.source.house", names=quoted, count=len(quoted))


def families(subject: Point, text: Wording) -> str:
    """How others play it: some families, or the official rules where this table departs."""
    if not subject.arises_in(text.rules):
        return ""
    changed = any(rule.dispute == subject.id for rule in text.rules.house_rules)
    key = f"referee.{'otherwise' if changed else 'families'}.{subject.id}"
    return text(key) if text.words.has(key) else ""


def _question(subject: Point, text: Wording, named: Sequence[str]) -> str:
    """The point's question, narrowed to the one of its several boxes that was named."""
    asked = [box_id for box_id in subject.boxes if box_id in named]
    if len(asked) == 1 and len(subject.boxes) > 1:
        home = text.rules if asked[0] in text.rules.box_ids else home_of(asked[0])
        return text("referee.box.question", box=home.box(asked[0]))
    return topic_question(subject.id, text.rules, text.words.language)


def _boxes(subject: Point, text: Wording, named: Sequence[str]) -> str:
    """The point's boxes explained, the named ones first, or else that the pad lacks them."""
    on_pad = [box_id for box_id in subject.boxes if box_id in text.rules.box_ids]
    asked = [box_id for box_id in subject.boxes if box_id in named]
    lower = [box_id for box_id in on_pad if not text.rules.box(box_id).is_upper]
    # The upper boxes all work alike, so one of them will do.
    explained = dict.fromkeys([*asked, *lower]) or on_pad[-1:] or subject.boxes
    return joined(map(text.explain, explained))
