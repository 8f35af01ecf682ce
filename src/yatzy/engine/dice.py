"""Dice as tuples of faces, in the places where they lie."""

import re
import secrets
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement

from yatzy.engine.errors import ITERABLES, IllegalMove, InvalidInput

Dice = tuple[int, ...]
Places = tuple[int, ...]

FACES = (1, 2, 3, 4, 5, 6)


def fair_roll(count: int) -> Sequence[int]:
    """The faces of `count` fair dice, from the system's source of randomness."""
    return [secrets.choice(FACES) for _ in range(count)]


def parse_dice(text: str) -> Dice:
    """Read `3 3 5 5 5`, `33555` or `3,3,5,5,5`. Raises `InvalidInput` for anything else."""
    if not isinstance(text, str):
        raise InvalidInput("bad_argument", name="text", value=text)
    digits = re.sub(r"[\s,;]+", "", text)
    if not re.fullmatch("[1-6]*", digits):
        raise InvalidInput("bad_dice", text=text)
    return tuple(map(int, digits))


def check_dice(dice: Iterable[int], count: int) -> Dice:
    """`dice` as exactly `count` faces. Raises `InvalidInput` for anything else."""
    faces = tuple(dice) if isinstance(dice, ITERABLES) else (dice,)
    for face in faces:
        if face not in FACES or isinstance(face, bool):
            # Without its quotes, a "3" would look like the very face that is asked for.
            shown = (repr(face) if isinstance(face, str) else str(face) for face in faces)
            raise InvalidInput("bad_dice", text=" ".join(shown))
    if len(faces) != count:
        raise InvalidInput("dice_count", expected=count, got=len(faces))
    return tuple(map(int, faces))


@cache
def distinct_rolls(count: int) -> tuple[Dice, ...]:
    """Every roll of `count` dice, sorted, ignoring order."""
    return tuple(combinations_with_replacement(FACES, count))


def places_of(faces: Iterable[int], dice: Dice, first: Places = ()) -> Places:
    """Where `faces` lie among `dice`, looking in `first` and then from the left.

    Raises `IllegalMove` if the dice do not show them.
    """
    wanted = tuple(faces)
    free: list[int | None] = list(dice)
    found = []
    for face in wanted:
        if face not in free:
            raise IllegalMove("keep_not_rolled", keep=wanted, dice=dice)
        place = free.index(face)
        if first:
            place = next((each for each in first if free[each] == face), place)
        free[place] = None
        found.append(place)
    return tuple(sorted(found))
