"""The states that each section of the pad can be in. Sets of boxes are bit masks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from yatzy.engine import YATZY, Box, Rules
from yatzy.solver.position import upper_sums

# Stands in for the upper sum once it no longer matters: the bonus is won or out of reach.
SETTLED = -1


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
    so_far = upper_sums(rules, (box for box in upper.boxes if box.id not in open_ids))
    to_come = rules.upper_reach(open_ids)
    undecided = range(rules.bonus_at - to_come, rules.bonus_at) if rules.bonus else ()
    return [total for total in undecided if total in so_far]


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
