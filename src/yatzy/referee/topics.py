"""What the referee can rule on, read from `data/topics.toml`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from yatzy.engine import HOUSE_RULES, InvalidInput, Rules
from yatzy.engine.ruleset import nearest
from yatzy.referee.datafiles import load

Verdict = Literal["yes", "no", "depends"]

DISPUTES = tuple(rule.dispute for rule in HOUSE_RULES.values() if rule.dispute)


@dataclass(frozen=True)
class Point:
    """One question with its answer. `players` is a topic, and `players.age` a point within it."""

    id: str
    says: Sequence[str] = ()
    boxes: Sequence[str] = ()
    verdict: Verdict | None = None
    # The verdict instead, where a fact or a house rule holds.
    verdict_with: Mapping[str, Verdict] = field(default_factory=dict)
    official: bool = True
    example_dice: Sequence[int] = ()

    @property
    def topic(self) -> str:
        return topic_of(self.id)

    @property
    def disputed_boxes(self) -> tuple[str, ...]:
        """The boxes that a house rule on this point would change."""
        rules = (rule for rule in HOUSE_RULES.values() if rule.dispute == self.id)
        return tuple(box_id for rule in rules for box_id in rule.changes)

    def arises_in(self, rules: Rules) -> bool:
        """Nobody argues over a box that is not on the pad."""
        return set(self.disputed_boxes) <= set(rules.box_ids)


def topic_of(point_id: str) -> str:
    return point_id.partition(".")[0]


@cache
def points() -> dict[str, Point]:
    return {name: Point(name, **entry) for name, entry in load("topics")["topics"].items()}


def point(point_id: str) -> Point:
    if point_id not in points():
        raise InvalidInput("unknown_topic", name=point_id, nearest=nearest(point_id, points()))
    return points()[point_id]


def point_for_box(box_id: str) -> Point:
    """The first point that explains a box."""
    return next(point for point in points().values() if box_id in point.boxes)
