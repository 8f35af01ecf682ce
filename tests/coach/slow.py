"""A slow and obvious endgame, made of nothing but the engine, for the fast one to be held to."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from yatzy.engine import FACES, Entry, Pad, awards


@cache
def throws(count):
    found = Counter(tuple(sorted(faces)) for faces in product(FACES, repeat=count))
    return [(faces, times / 6**count) for faces, times in found.items()]


@cache
def keeps(dice, locked):
    parts = {part for size in range(len(dice)) for part in combinations(dice, size)}
    return [part for part in parts if Counter(locked) <= Counter(part)]


@cache
def landings(keep, count):
    return [(tuple(sorted(keep + faces)), chance) for faces, chance in throws(count - len(keep))]


def slow_chances(rules, position, dice, rolls_left, locked, prize):
    """The best mean `prize(points gained)` after each legal move."""

    @cache
    def written(state, roll, saved):
        position, gained = state
        values, rolls = {}, rules.rolls + saved
        earned = awards(rules, position.open, roll, yatzy_scored=position.yatzy_scored)
        for box, award in earned.items():
            after = position.after(rules, box, award.points)
            bonus = rules.bonus if position.upper < rules.bonus_at <= after.upper else 0
            now = gained + award.points + award.extra + bonus
            values[box] = rolled((after, now), (), rolls) if after.open else float(prize(now))
        return values

    @cache
    def rolled(state, keep, rolls):
        lock = keep if rules.locked_dice and rolls > 1 else ()
        landed = landings(keep, rules.dice)
        return sum(chance * best(state, roll, rolls - 1, lock) for roll, chance in landed)

    @cache
    def best(state, roll, rolls, lock):
        return max(moves(state, roll, rolls, lock).values())

    def moves(state, roll, rolls, lock):
        rolling = {keep: rolled(state, keep, rolls) for keep in keeps(roll, lock)} if rolls else {}
        return written(state, roll, rolls * rules.saves_rolls) | rolling

    return moves((position, 0), tuple(sorted(dice)), rolls_left, tuple(locked))


def pad_with(rules, open_ids, **points):
    """A pad with these boxes open, these points, and every other box struck."""
    filled = (box for box in rules.box_ids if box not in open_ids)
    return Pad(rules, tuple(Entry(box, points.get(box, 0)) for box in filled))
