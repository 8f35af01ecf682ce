"""The scoring rules once more, in the plainest words, sharing no code with the engine.

A ruleset is a base's name and a collection of house rules as they are written ("bonus=35").
"""

from itertools import combinations

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]

LOWER = {
    "classic": """one_pair two_pairs three_of_a_kind four_of_a_kind small_straight large_straight
        full_house chance yatzy""",
    "yahtzee": """three_of_a_kind four_of_a_kind full_house small_straight large_straight
        yatzy chance""",
    "six-dice": """one_pair two_pairs three_pairs three_of_a_kind four_of_a_kind small_straight
        large_straight full_straight full_house two_triples chance yatzy""",
    "maxi": """one_pair two_pairs three_pairs three_of_a_kind four_of_a_kind five_of_a_kind
        small_straight large_straight full_straight full_house two_triples tower chance yatzy""",
}
PADS = {base: UPPER + lower.split() for base, lower in LOWER.items()}
DICE = {"classic": 5, "yahtzee": 5, "six-dice": 6, "maxi": 6}
BONUS_AT = {"classic": 63, "yahtzee": 63, "six-dice": 84, "maxi": 84}
BONUS = {"classic": 50, "yahtzee": 35, "six-dice": 50, "maxi": 100}

# How many dice each group of a combination takes.
GROUPS = {
    "one_pair": [2],
    "two_pairs": [2, 2],
    "three_pairs": [2, 2, 2],
    "three_of_a_kind": [3],
    "four_of_a_kind": [4],
    "five_of_a_kind": [5],
    "full_house": [3, 2],
    "two_triples": [3, 3],
    "tower": [4, 2],
}
JOKER_POINTS = {"full_house": 25, "small_straight": 30, "large_straight": 40}


def number(house, name, default):
    """The N of the house rule `name=N`."""
    for rule in house:
        if rule.startswith(name + "="):
            return int(rule.split("=")[1])
    return default


def most_alike(dice):
    return max(dice.count(face) for face in dice)


def shows(dice, *faces):
    return all(face in dice for face in faces)


def best_groups(dice, sizes):
    """The most that groups of these sizes, each of its own face, add up to."""
    best = 0
    for faces in combinations(set(dice), len(sizes)):
        for order in (sizes, sizes[::-1]):
            groups = list(zip(faces, order, strict=True))
            if all(dice.count(face) >= size for face, size in groups):
                best = max(best, sum(face * size for face, size in groups))
    return best


def american_score(box, dice):
    if box == "three_of_a_kind":
        return sum(dice) if most_alike(dice) >= 3 else 0
    if box == "four_of_a_kind":
        return sum(dice) if most_alike(dice) >= 4 else 0
    if box == "full_house":
        return 25 if best_groups(dice, [3, 2]) else 0
    if box == "small_straight":
        fits = shows(dice, 1, 2, 3, 4) or shows(dice, 2, 3, 4, 5) or shows(dice, 3, 4, 5, 6)
        return 30 if fits else 0
    assert box == "large_straight"
    return 40 if shows(dice, 1, 2, 3, 4, 5) or shows(dice, 2, 3, 4, 5, 6) else 0


def yatzy_score(base, house, dice):
    if most_alike(dice) < len(dice):
        return 0
    fixed = number(house, "yatzy", 100 if base == "maxi" else 50)
    return fixed + sum(dice) if base == "six-dice" or "yatzy-pips" in house else fixed


def score(base, house, box, dice):
    """What the dice give in a box, jokers aside."""
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * dice.count(face)
    if box == "chance":
        return sum(dice)
    if box == "yatzy":
        return yatzy_score(base, house, dice)
    if base == "yahtzee":
        return american_score(box, dice)
    if box == "small_straight":
        return 15 if shows(dice, 1, 2, 3, 4, 5) else 0
    if box == "large_straight":
        return 20 if shows(dice, 2, 3, 4, 5, 6) else 0
    if box == "full_straight":
        if not shows(dice, 1, 2, 3, 4, 5, 6):
            return 0
        return 21 if base == "maxi" else 30
    if box == "full_house" and "five-as-house" in house and most_alike(dice) == 5:
        return sum(dice)
    if box == "two_pairs" and "four-as-two-pairs" in house and most_alike(dice) >= 4:
        return best_groups(dice, [4])
    return best_groups(dice, GROUPS[box])


def is_joker(base, pad, dice):
    """`pad` maps each filled box to its points."""
    return base == "yahtzee" and "yatzy" in pad and most_alike(dice) == 5


def extra(base, pad, dice):
    return 100 if is_joker(base, pad, dice) and pad["yatzy"] > 0 else 0


def boxes_of(base, house):
    return UPPER if "upper-only" in house else PADS[base]


def usable_boxes(base, house, pad):
    """The boxes that the order of play leaves, jokers aside."""
    empty = [box for box in boxes_of(base, house) if box not in pad]
    if "forced" in house:
        return empty[:1]
    if "upwards" in house:
        return empty[-1:]
    if "lower-first" in house:
        return [box for box in empty if box not in UPPER] or empty
    if "upper-first" in house:
        return [box for box in empty if box in UPPER] or empty
    return empty


def choices(base, house, pad, dice):
    """Every box that the dice may go in, with its points."""
    boxes = usable_boxes(base, house, pad)
    if not is_joker(base, pad, dice):
        return {box: score(base, house, box, dice) for box in boxes}
    own = UPPER[dice[0] - 1]
    lower = [box for box in boxes if box not in UPPER]
    if "free-joker" in house:
        if own not in pad:
            return {box: score(base, house, box, dice) for box in boxes}
    elif own in boxes:
        boxes = [own]
    elif lower:
        boxes = lower
    return {box: JOKER_POINTS.get(box, score(base, house, box, dice)) for box in boxes}


def bonus(base, house, pad):
    upper = sum(pad.get(box, 0) for box in UPPER)
    if upper >= number(house, "bonus-at", BONUS_AT[base]):
        return number(house, "bonus", BONUS[base])
    return 0


def total(base, house, pad, extras=0):
    return sum(pad.values()) + bonus(base, house, pad) + extras
