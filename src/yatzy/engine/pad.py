"""One player's column of boxes, where a roll may go in it, and what it earns there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from yatzy.engine.boxes import Box
from yatzy.engine.dice import Dice, check_dice
from yatzy.engine.errors import IllegalMove, InvalidInput
from yatzy.engine.house_rules import HouseRule
from yatzy.engine.presets import YATZY
from yatzy.engine.rules import Rules
from yatzy.engine.turn import Turn


@dataclass(frozen=True)
class Award:
    """The points that go in the box, and what a further Yahtzee earns beside it."""

    points: int
    extra: int = 0


def is_joker(rules: Rules, open_ids: Collection[str], dice: Dice) -> bool:
    """Whether `dice` are a further Yahtzee, in a game that has them."""
    return bool(rules.extra_yatzy) and YATZY not in open_ids and len(set(dice)) == 1


def awards(
    rules: Rules, open_ids: Collection[str], dice: Dice, *, yatzy_scored: bool = False
) -> dict[str, Award]:
    """Each box that `dice` may go in. `yatzy_scored`: the Yatzy box holds more than zero."""
    boxes = rules.in_order(open_ids)
    if not is_joker(rules, open_ids, dice):
        return {box.id: Award(box.score(dice)) for box in boxes}
    extra = rules.extra_yatzy if yatzy_scored else 0
    if rules.free_joker:
        stands_in = rules.upper_boxes[dice[0] - 1].id not in open_ids
        return {box.id: Award(box.score(dice, joker=stands_in), extra) for box in boxes}
    own_upper = [box for box in boxes if box.face == dice[0]]
    lower = [box for box in boxes if not box.is_upper]
    return {
        box.id: Award(box.score(dice, joker=True), extra) for box in own_upper or lower or boxes
    }


def house_rule_behind(
    rules: Rules, box: Box, points: int, dice: Dice | None = None
) -> HouseRule | None:
    """The house rule without which `box` would not have given these points."""
    for rule in rules.house_rules:
        if box.id in rule.changes and points:
            plain = rules.without(rule)
            official = [plain.box(box.id).score(dice)] if dice else plain.possible_points(box.id)
            if points not in official:
                return rule
    return None


@dataclass(frozen=True)
class Entry:
    """A filled box. `dice` is known unless bare points were written; `turn` with virtual dice."""

    box: str
    points: int
    extra: int = 0
    dice: Dice | None = None
    turn: Turn | None = None


@dataclass(frozen=True)
class Pad:
    """One player's entries, in the order they were made."""

    rules: Rules
    entries: tuple[Entry, ...] = ()

    @cached_property
    def boxes(self) -> dict[str, int]:
        """The points in each filled box."""
        return {entry.box: entry.points for entry in self.entries}

    @cached_property
    def open(self) -> tuple[str, ...]:
        """The ids of the empty boxes, in pad order."""
        return tuple(box_id for box_id in self.rules.box_ids if box_id not in self.boxes)

    @property
    def is_full(self) -> bool:
        """Whether every box is used."""
        return len(self.entries) >= len(self.rules.boxes) and not self.open

    @cached_property
    def upper(self) -> int:
        """The sum of the upper section."""
        return sum(self.boxes.get(box.id, 0) for box in self.rules.upper_boxes)

    @property
    def bonus(self) -> int:
        """The bonus, or 0 until it is won."""
        return self.rules.bonus if self.upper >= self.rules.bonus_at else 0

    @property
    def extra(self) -> int:
        """What further Yahtzees have earned."""
        return sum(entry.extra for entry in self.entries)

    @cached_property
    def total(self) -> int:
        """The boxes, the bonus and any further Yahtzees together."""
        return sum(self.boxes.values()) + self.bonus + self.extra

    @cached_property
    def upper_tells_total(self) -> bool:
        """Whether the rules have allowed no lower box yet, so the upper sum gives the total."""
        begins_above = all(box.is_upper for box in self.rules.in_order(self.rules.box_ids))
        return begins_above and not any(box.id in self.boxes for box in self.rules.lower_boxes)

    @property
    def yatzy_scored(self) -> bool:
        """Whether the Yatzy box holds more than zero."""
        return self.boxes.get(YATZY, 0) > 0

    @property
    def takes_jokers(self) -> bool:
        """Whether five alike would now be a further Yahtzee."""
        return bool(self.rules.extra_yatzy) and YATZY in self.boxes

    @cached_property
    def bonus_status(self) -> Literal["won", "open", "lost"]:
        """Whether the bonus is won, still within reach, or out of it."""
        if self.upper >= self.rules.bonus_at:
            return "won"
        within_reach = self.upper + self.rules.upper_reach(self.open)
        return "open" if within_reach >= self.rules.bonus_at else "lost"

    @cached_property
    def pace(self) -> int:
        """Points ahead of the filled boxes' share of the threshold."""
        return self.upper - round(self.rules.bonus_share(self.boxes))

    def awards(self, dice: Iterable[int]) -> dict[str, Award]:
        """Each box that `dice` may go in, and what they earn there."""
        roll = check_dice(dice, self.rules.dice)
        return awards(self.rules, self.open, roll, yatzy_scored=self.yatzy_scored)

    def entry_for(
        self, box_id: str, *, points: int | None = None, dice: Iterable[int] | None = None
    ) -> Entry:
        """The entry that `dice` or bare `points` make in a box. Zero points strike it.

        Raises `IllegalMove` if the box cannot take them, and `InvalidInput` for bad arguments.
        """
        box = self._check_open(box_id)
        if dice is None:
            return Entry(box_id, self._check_points(box, points))
        roll = check_dice(dice, self.rules.dice)
        award = self._award(box, roll)
        if points not in (None, 0, award.points):
            raise IllegalMove("points_differ", box=box, dice=roll, points=award.points)
        return Entry(box_id, 0 if points == 0 else award.points, award.extra, roll)

    def with_entry(self, entry: Entry) -> "Pad":
        """The pad with one more entry, which is taken on trust."""
        return Pad(self.rules, (*self.entries, entry))

    def correction_for(
        self, wrong: str, box_id: str, *, points: int | None, dice: Iterable[int] | None
    ) -> Entry:
        """The entry to put in place of the one in `wrong`.

        Raises as `entry_for`, and `IllegalMove` if a later entry would then break the rules.
        """
        if self.rules.box(wrong).id not in self.boxes:
            raise IllegalMove("box_empty", box=self.rules.box(wrong))
        if box_id != wrong and box_id in self.boxes:
            raise IllegalMove("box_taken", box=self.rules.box(box_id))
        pad = self.before(wrong)
        correction = pad.entry_for(box_id, points=points, dice=dice)
        pad = pad.with_entry(correction)
        for later in self.entries[len(pad.entries) :]:
            if not pad._accepts(later):
                raise IllegalMove("correction_breaks_later", box=self.rules.box(later.box))
            pad = pad.with_entry(later)
        return correction

    def before(self, box_id: str) -> "Pad":
        """The pad as it stood just before a box was filled."""
        return Pad(self.rules, self.entries[: list(self.boxes).index(box_id)])

    def _accepts(self, entry: Entry) -> bool:
        try:
            again = self.entry_for(entry.box, points=entry.points, dice=entry.dice)
        except IllegalMove:
            return False
        return again.extra == entry.extra

    def _award(self, box: Box, roll: Dice) -> Award:
        if not (self.takes_jokers and is_joker(self.rules, self.open, roll)):
            return Award(box.score(roll))
        allowed = self.awards(roll)
        if box.id not in allowed:
            raise IllegalMove("joker_box", boxes=[self.rules.box(other) for other in allowed])
        return allowed[box.id]

    def _check_open(self, box_id: str) -> Box:
        box = self.rules.box(box_id)
        if box_id in self.boxes:
            raise IllegalMove("box_taken", box=box)
        if self.rules.order_rule and box not in (allowed := self.rules.in_order(self.open)):
            raise IllegalMove("out_of_order", rule=self.rules.order_rule, boxes=allowed)
        return box

    def _check_points(self, box: Box, points: int | None) -> int:
        if points is None:
            raise InvalidInput("points_or_dice")
        possible = self.rules.possible_points(box.id)
        if points != 0 and points not in possible:
            raise IllegalMove("impossible_points", box=box, points=points, possible=(0, *possible))
        return int(points)
