"""A slow, obvious solver. It knows the engine's awards and nothing of the fast one's tricks."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from yatzy.engine import FACES, YATZY, awards
from yatzy.solver import Position


@cache
def throws(count):
    """Each outcome of throwing so many dice, with its chance."""
    ways = Counter(tuple(sorted(faces)) for faces in product(FACES, repeat=count))
    return [(faces, times / 6**count) for faces, times in ways.items()]


@cache
def landings(kept, count):
    return [(tuple(sorted(kept + faces)), chance) for faces, chance in throws(count - len(kept))]


@cache
def keeps(dice, locked=()):
    """Each way to keep the locked dice and perhaps more, but not all."""
    free = sorted((Counter(dice) - Counter(locked)).elements())
    more = {kept for size in range(len(free)) for kept in combinations(free, size)}
    return [tuple(sorted(locked + kept)) for kept in more]


class SlowTurn:
    """A turn that ends on `payoff(dice, saved)`, where `saved` is the rolls that it keeps."""

    def __init__(self, rules, payoff):
        self.rules, self.payoff = rules, cache(payoff)
        self.keep, self.roll = cache(self.keep), cache(self.roll)

    def keep(self, kept, rolls_left):
        locked = kept if self.rules.locked_dice and rolls_left > 1 else ()
        return sum(
            chance * self.roll(dice, rolls_left - 1, locked)
            for dice, chance in landings(kept, self.rules.dice)
        )

    def roll(self, dice, rolls_left, locked):
        stopping = self.payoff(dice, rolls_left * self.rules.saves_rolls)
        return max([stopping, *self.options(dice, rolls_left, locked).values()])

    def options(self, dice, rolls_left, locked=()):
        return {kept: self.keep(kept, rolls_left) for kept in keeps(dice, locked) if rolls_left}


class SlowSolver:
    """With `later`, it takes that function's word for every position after this turn."""

    def __init__(self, rules, later=None):
        self.rules = rules
        self.value, self.turn = cache(self.value), cache(self.turn)
        self.later = cache(later) if later else self.value

    def value(self, position):
        turn = self.turn(replace(position, saved=0))
        return turn.keep((), self.rules.rolls + position.saved) if position.open else 0

    def turn(self, position):
        return SlowTurn(self.rules, lambda *end: max(self.boxes(position, *end).values()))

    def boxes(self, position, dice, rolls_left):
        saved = rolls_left * self.rules.saves_rolls
        allowed = awards(self.rules, position.open, dice, yatzy_scored=position.yatzy_scored)
        return {box: self.entry(position, box, award, saved) for box, award in allowed.items()}

    def entry(self, position, box, award, saved):
        upper = position.upper + award.points * self.rules.box(box).is_upper
        bonus = self.rules.bonus * (position.upper < self.rules.bonus_at <= upper)
        scored = position.yatzy_scored or (box == YATZY and award.points > 0)
        after = Position(position.open - {box}, upper, scored, saved)
        return award.points + award.extra + bonus + self.later(after)


def random_position(rules, rng, open_count):
    """A position that can occur, where the bonus is often still in the balance."""
    position = Position.start(rules)
    while len(position.open) > open_count:
        box = rng.choice(rules.in_order(position.open))
        alike = min(rules.dice, max(0, round(rng.gauss(rules.bonus_at / 21, 1))))
        points = box.face * alike if box.face else rng.choice([0, *rules.possible_points(box.id)])
        position = position.after(rules, box.id, points)
    return position
