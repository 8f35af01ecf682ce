"""What matters about a pad for the rest of the game, and which such positions can occur.

For the solver a position is a state of each section of the pad, whose sets of boxes are bit masks.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from numbers import Integral, Real
from operator import itemgetter

from yatzy.engine import YATZY, Box, InvalidInput, Pad, Rules
from yatzy.engine.errors import check_items
from yatzy.solver.arguments import check_type, most_saved

# A plain `int` is much the quicker to recognise.
_NUMBER = int | Real
_WHOLE_NUMBER = int | Integral

# Stands in for the upper sum once it no longer matters: the bonus is won or out of reach.
SETTLED = -1


@dataclass(frozen=True)
class Position:
    """The open boxes, the upper section's sum, and whether the Yatzy box holds more than zero.

    `saved` is the number of rolls that earlier turns have left for the next.
    """

    open: frozenset[str]
    upper: int
    yatzy_scored: bool = False
    saved: int = 0

    def __post_init__(self) -> None:
        if type(self.open) is not frozenset:
            object.__setattr__(self, "open", frozenset(check_items(self.open, str, "open")))
        check_type(self.upper, _NUMBER, "upper")
        check_type(self.saved, _WHOLE_NUMBER, "saved")

    @classmethod
    def of(cls, pad: Pad) -> "Position":
        """The position of a pad, which with real dice knows of no saved rolls.

        Raises `InvalidInput` for anything else.
        """
        check_type(pad, Pad, "pad")
        turn = pad.entries[-1].turn if pad.entries and pad.rules.saves_rolls else None
        return cls(frozenset(pad.open), pad.upper, pad.yatzy_scored, turn.rolls_left if turn else 0)

    @classmethod
    def start(cls, rules: Rules | str) -> "Position":
        """The position of an empty pad."""
        return cls(frozenset(Rules.parse(rules).box_ids), 0)

    def after(self, rules: Rules, box_id: str, points: int) -> "Position":
        """This position once `points` are written in a box, with no rolls saved."""
        return Position(
            self.open - {box_id},
            self.upper + (points if rules.box(box_id).is_upper else 0),
            points > 0 if box_id == YATZY else self.yatzy_scored,
        )

    def check(self, rules: Rules) -> None:
        """Refuse a position that no game by these rules can reach. A full pad passes."""
        for unknown in sorted(self.open.difference(rules.box_ids), key=str):
            rules.box(unknown)
        if rules.order_rule:
            self._check_order(rules)
        filled = [box for box in rules.upper_boxes if box.id not in self.open]
        if self.upper not in _upper_sums(rules, filled):
            code = "impossible_upper" if filled else "upper_without_boxes"
            raise InvalidInput(code, upper=self.upper, boxes=filled)
        if self.yatzy_scored and YATZY in self.open:
            raise InvalidInput("yatzy_box_open", box=rules.box(YATZY))
        most = most_saved(rules, len(self.open))
        if not 0 <= self.saved <= most:
            raise InvalidInput("saved_range", most=most)

    def _check_order(self, rules: Rules) -> None:
        """Fill the filled boxes again, for as long as the order lets one of them be next."""
        unfilled = set(rules.box_ids)
        while unfilled != self.open:
            allowed = rules.in_order(unfilled)
            filled = {box.id for box in allowed} - self.open
            if not filled:
                early = next(box for box in rules.boxes if box.id in unfilled - self.open)
                raise InvalidInput(
                    "impossible_order", rule=rules.order_rule, filled=early, open=allowed[0]
                )
            unfilled -= filled


def _upper_sums(rules: Rules, boxes: Iterable[Box]) -> frozenset[int]:
    """Every sum that these upper boxes can hold together."""
    return _sums(rules.dice, tuple([box.face for box in boxes]))


@cache
def _sums(dice: int, faces: tuple[int, ...]) -> frozenset[int]:
    if not faces:
        return frozenset([0])
    return frozenset(
        rest + count * faces[0] for rest in _sums(dice, faces[1:]) for count in range(dice + 1)
    )


@dataclass(frozen=True)
class Section:
    """The upper or the lower boxes. Bit i of a mask is set while `boxes[i]` is open."""

    rules: Rules
    boxes: tuple[Box, ...]

    @cached_property
    def bits(self) -> dict[str, int]:
        """By id: the bit of each box."""
        return {box.id: 1 << place for place, box in enumerate(self.boxes)}

    def mask(self, box_ids: Collection[str]) -> int:
        """The mask of those of these boxes that are in this section."""
        return sum([bit for box_id, bit in self.bits.items() if box_id in box_ids])

    def ids(self, mask: int) -> set[str]:
        """The boxes in a mask."""
        return {box_id for box_id, bit in self.bits.items() if mask & bit}

    @cached_property
    def choices(self) -> dict[int, int]:
        """Each set of open boxes that can occur, to those of them that may be filled next."""
        whole = self.mask(self.bits)
        if self._allowed(whole) == whole:
            return {mask: mask for mask in range(whole + 1)}
        choices, waiting = {}, {whole}
        while waiting:
            mask = waiting.pop()
            choices[mask] = self._allowed(mask)
            waiting |= {mask ^ bit for bit in self.bits.values() if choices[mask] & bit}
        return choices

    def _allowed(self, mask: int) -> int:
        return self.mask([box.id for box in self.rules.in_order(self.ids(mask))])


def upper_states(upper: Section) -> list[tuple[int, int]]:
    """(open boxes, sum) for every sum that can occur and still matters, fewest open first."""
    masks = sorted(upper.choices, key=lambda mask: (mask.bit_count(), mask))
    return [(mask, total) for mask in masks for total in (SETTLED, *_live_sums(upper, mask))]


def _live_sums(upper: Section, mask: int) -> Sequence[int]:
    rules, open_ids = upper.rules, upper.ids(mask)
    so_far = _upper_sums(rules, (box for box in upper.boxes if box.id not in open_ids))
    to_come = rules.upper_reach(open_ids)
    undecided = range(rules.bonus_at - to_come, rules.bonus_at) if rules.bonus else ()
    return [total for total in undecided if total in so_far]


def bonus_needs(upper: Section, states: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """For each state: its open boxes, and the least sum that they can hold and win the bonus with.

    States that agree in both are worth the same. With only the sixes open, being 1 short of the
    bonus is no better than being 6 short.
    """
    rules = upper.rules
    for mask, alike in groupby(states, itemgetter(0)):
        sums = sorted(_upper_sums(rules, (box for box in upper.boxes if mask & upper.bits[box.id])))
        for _, total in alike:
            yield mask, 0 if total == SETTLED else sums[bisect_left(sums, rules.bonus_at - total)]


def lower_states(lower: Section) -> list[tuple[int, bool]]:
    """(open boxes, whether a further Yatzy earns extra), fewest open first."""
    masks = sorted(lower.choices, key=int.bit_count)
    if not lower.rules.extra_yatzy:
        return [(mask, False) for mask in masks]
    return [
        (mask, earns_extra)
        for mask in masks
        for earns_extra in ((False,) if mask & lower.bits[YATZY] else (False, True))
    ]


def lower_waits(rules: Rules) -> bool:
    """Whether the upper section must be full before any lower box is used."""
    return all(box.is_upper for box in rules.in_order(rules.box_ids))


def upper_waits(rules: Rules) -> bool:
    """Whether the lower section must be full before any upper box is used."""
    return not any(box.is_upper for box in rules.in_order(rules.box_ids))
