"""Dice that show what a box is for, worked out from its pattern."""

from functools import cache

from yatzy.engine.boxes import Box
from yatzy.engine.dice import Dice
from yatzy.engine.patterns import Face, Groups, Run

_GROUP_FACES = {1: (5,), 2: (5, 2), 3: (5, 3, 2)}
_MIXED = (2, 6, 3, 5, 6, 1)


def picture(box: Box, dice_count: int) -> tuple[Dice, ...]:
    """Only the dice that the box needs, group by group."""
    match box.pattern:
        case Face(face):
            return ((face,),)
        case Groups(sizes):
            faces = (6,) if sizes == (dice_count,) else _GROUP_FACES[len(sizes)]
            return tuple((face,) * size for face, size in zip(faces, sizes, strict=True))
        case Run(length, start):
            return (tuple(range(start or 1, (start or 1) + length)),)
    return (_MIXED[:dice_count],)


@cache
def example(box: Box, dice_count: int) -> tuple[Dice, Dice]:
    """A whole roll that fits the box: the dice it uses, and the rest."""
    used = sum(picture(box, dice_count), ())
    if box.is_upper:
        used *= 3
    spare = [face for face in (1, 6, 4, 3, 2) if face not in used] or [used[0]]
    rest = tuple(spare[i % len(spare)] for i in range(dice_count - len(used)))
    return used, rest
