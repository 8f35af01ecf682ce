"""A ruling on a topic, under the rules in force."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from yatzy.engine import Dice, HouseRule, Rules
from yatzy.i18n import Language
from yatzy.referee.topics import Point, Reply, Verdict, point
from yatzy.referee.wording import CLASSIC, Wording, home_of, joined, wording

_SENTENCE_END = re.compile(r"(?<=\.) (?=[^a-z])")


class Score(NamedTuple):
    """What some dice give in a box."""

    name: str
    points: int


class Suggestion(NamedTuple):
    """A question that the referee can answer."""

    topic: str
    question: str


@dataclass(frozen=True)
class Ruling:
    """The referee's answer. A text that does not apply is empty; `topic` is None when unsure.

    `reply` answers the question as it was `asked`, and `verdict` the referee's own `question`.
    """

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
    asked: str = ""
    reply: Reply | None = None
    reply_text: str = ""
    way_on: str = ""
    link: str = ""

    @property
    def lead(self) -> str:
        """What to say first: the reply, or else the rule in one sentence."""
        plain = self.reply_text if self.asked else self.verdict_text
        return plain or _SENTENCE_END.split(self.reason)[0]

    @property
    def details(self) -> str:
        """What `reason` says beyond `lead`."""
        return self.reason.removeprefix(self.lead).strip()

    @property
    def answer(self) -> str:
        """The whole ruling as one text. It opens with `question` only if none was typed."""
        lines = (
            "" if self.asked else self.question,
            joined([self.lead, self.details]),
            *(f"  {name}: {points}" for name, points in self.scores),
            *(f"  {question}" for _, question in self.suggestions),
            self.way_on,
            self.source,
            self.families,
        )
        return joined(lines, "\n")

    def as_json(self) -> dict[str, Any]:
        """What the command line and the JSON API give."""
        plain = ("topic", "verdict", "reply", "answer", "dice")
        return {name: getattr(self, name) for name in plain} | {
            "house_rules": [rule.name for rule in self.house_rules],
            "suggestions": [suggestion.topic for suggestion in self.suggestions],
            "link": self.link or None,
        }


def topic_question(topic_id: str, rules: Rules, language: Language) -> str:
    """The question that a ruling on the topic answers. Raises `InvalidInput`."""
    return wording(rules, language)(f"referee.question.{point(topic_id).id.replace('.', '_')}")


def ruling_on(topic_id: str, rules: Rules | str = CLASSIC, language: Language = "en") -> Ruling:
    """The ruling on a topic, without a question being typed. Raises `InvalidInput`."""
    return rule(point(topic_id), wording(rules, language))


def rule(
    subject: Point, text: Wording, named_boxes: Sequence[str] = (), first: Sequence[str] = ()
) -> Ruling:
    """The ruling on a point. It explains the boxes that were named, after the sentences `first`."""
    rest = replace(subject, says=[name for name in subject.says if name not in first])

    def reason(text: Wording) -> str:
        return joined([text.say(*first), _boxes(subject, text, named_boxes), sentences(rest, text)])

    instead = (verdict for fact, verdict in subject.verdict_with.items() if text.holds(fact))
    verdict = next(instead, subject.verdict)
    # A rule that only silences a sentence is not behind what is said.
    said = set(_SENTENCE_END.split(reason(text)))
    behind = house_rules_behind(lambda text: said & set(_SENTENCE_END.split(reason(text))), text)
    way_on = f"referee.way_on.{subject.id.replace('.', '_')}"
    return Ruling(
        topic=subject.topic,
        verdict=verdict,
        question=_question(subject, text, named_boxes),
        verdict_text=text(f"referee.verdict.{verdict}") if verdict else "",
        reason=reason(text),
        source="" if subject.link else source(behind, text, settled=subject.official),
        families=families(subject, text),
        house_rules=behind,
        way_on=text("referee.suggestion", way=text(way_on)) if subject.suggests else "",
        link=subject.link,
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
    """Where a ruling comes from: the official rules, house rules or neither."""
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
