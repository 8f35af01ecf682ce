"""One player's dice between two entries."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from yatzy.engine.dice import Dice, Places, check_dice, places_of
from yatzy.engine.errors import IllegalMove, InvalidInput
from yatzy.engine.house_rules import HOUSE_RULES

# Given a number of dice, the faces they land on.
Roller = Callable[[int], Sequence[int]]


@dataclass(frozen=True)
class Roll:
    """All the dice as they lay after a roll, and the places that were not rolled."""

    dice: Dice
    kept: Places = ()


@dataclass(frozen=True)
class Turn:
    """The rolls so far, and the places that are set aside or may not be rolled again."""

    rolls_left: int
    rolls: tuple[Roll, ...] = ()
    held: Places = ()
    locked: Places = ()

    @property
    def dice(self) -> Dice:
        """Empty until the first roll."""
        return self.rolls[-1].dice if self.rolls else ()

    def faces_at(self, places: Places) -> Dice:
        """What the dice in these places show."""
        return tuple(self.dice[place] for place in places)

    def check_hold(self, places: Iterable[int]) -> Places:
        """`places` in order. Raises `IllegalMove` or `InvalidInput` unless they may be kept."""
        held = tuple(sorted(set(places)))
        if not self.rolls_left:
            raise IllegalMove("no_rolls_left")
        if held and not self.rolls:
            raise IllegalMove("roll_first")
        if held and (held[0] < 0 or held[-1] >= len(self.dice)):
            raise InvalidInput("bad_place", last=len(self.dice) - 1)
        if self.locked and not set(self.locked) <= set(held):
            raise IllegalMove("die_locked", rule=HOUSE_RULES["locked-dice"])
        return held

    def next_roll(
        self, dice_count: int, roller: Roller, keep: Sequence[int] | None
    ) -> tuple[Dice, Places]:
        """All the dice after rolling those not in `keep`, or not held, and the places that stay.

        Raises `IllegalMove` unless they may be rolled.
        """
        dice = self.dice
        if keep and not dice:
            raise IllegalMove("roll_first")
        kept = self.check_hold(self.held if keep is None else places_of(keep, dice, self.locked))
        count = dice_count - len(kept)
        if not count:
            raise IllegalMove("all_kept")
        faces = list(check_dice(roller(count), count))
        for place in kept:
            faces.insert(place, dice[place])
        return tuple(faces), kept
