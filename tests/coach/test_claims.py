"""Every claim in a hint's sentence, read back from the English and checked against the engine."""

import random
import re
from collections import Counter, defaultdict
from functools import cache

import pytest

from tests.coach.matches import game_with
from tests.coach.slow import pad_with
from tests.games import loaded, seeded
from tests.solver.oracle import SlowSolver, SlowTurn
from yatzy import Coach, Game, Rules, Words
from yatzy.coach.computer import outcomes
from yatzy.coach.hints import hint
from yatzy.coach.wording import headline, reason
from yatzy.engine import distinct_rolls
from yatzy.solver import Position, value_table
from yatzy.solver.odds import box_odds

EN = Words("en")
COUNTS = {"a single": 1, "two": 2, "three": 3, "four": 4, "five": 5}
FACE = "(one|two|three|four|five|six)(?:e?s)?"
FACES = {name: face for face, name in enumerate(["one", "two", "three", "four", "five", "six"], 1)}
ODDS = (
    r"(?P<chance>(?:under |over )?\d+%) (?P<rolls>on the last roll|in the \d+ rolls you have left)"
)
BONUS = r"(?:, which would (?P<bonus>win|help towards) the bonus)?"
GIVES_UP = r"(?:; in return you give up (?P<lost_points>\d+) in (?P<lost>.+))?"
CLAIMS = {}


def claim(pattern):
    return lambda check: CLAIMS.setdefault(pattern, check)


class Facts:
    """What the engine and the ranked options say of the turn that a hint speaks of."""

    def __init__(self, game, move):
        player = game.in_turn()[1]
        self.pad, self.rules, self.move = player.pad, game.rules, move
        self.dice, self.rolls_left = player.turn.dice, player.turn.rolls_left
        self.points = {box: award.points for box, award in self.pad.awards(self.dice).items()}
        self.locked = player.turn.faces_at(player.turn.locked)
        self.options = self.ranked(self.dice, self.rolls_left, self.locked)

    def ranked(self, dice, rolls_left, locked):
        coach, locked = Coach(self.rules), locked if self.rules.locked_dice else ()
        return coach.advise_at(Position.of(self.pad), dice, rolls_left, locked=locked).options

    def box(self, name):
        return next(box.id for box in self.rules.boxes if EN.box(box).lower() == name.lower())

    def after(self, box, points):
        return self.pad.with_entry(self.pad.entry_for(box, points=points))

    def landings(self, keep):
        every = zip(*outcomes(keep, 5), strict=True)
        return [(distinct_rolls(5)[roll], chance) for roll, chance in every]

    def chance(self, boxes, points, keep):
        """Of so many points in one of the boxes, trying every keep."""

        @cache
        def as_it_lies(roll, rolls_left, locked):
            if not rolls_left:
                awards = self.pad.awards(roll)
                return any(box in awards and awards[box].points >= points for box in boxes)
            return max(rolling(part, rolls_left) for part in parts(roll, locked))

        @cache
        def rolling(keep, rolls_left):
            locked = keep if self.rules.locked_dice and rolls_left > 1 else ()
            return sum(
                p * as_it_lies(roll, rolls_left - 1, locked) for roll, p in self.landings(keep)
            )

        return rolling(keep, self.rolls_left)

    def best_chance(self, box, points):
        """Of so many points in the box, with the keep that is best for that alone."""
        return box_odds(
            self.rules, box, self.dice, self.rolls_left, locked=self.locked, at_least=points
        )

    def given_up(self):
        """By box: points in hand, stray dice in the upper section aside, that may turn to 0."""
        return {
            box: points
            for box, points in self.points.items()
            if points
            and (not self.rules.box(box).face or self.after(box, points).pace >= self.pad.pace)
            and box_odds(self.rules, box, self.move.keep, 1) < 1
        }

    def gain_from_rolling_on(self):
        """Over the best box, if this turn's unused rolls were lost."""
        slow, position = (
            SlowSolver(self.rules, value_table(self.rules).value),
            Position.of(self.pad),
        )
        turn = SlowTurn(self.rules, lambda dice, _: max(slow.boxes(position, dice, 0).values()))
        return turn.roll(self.dice, self.rolls_left, self.locked) - turn.payoff(self.dice, 0)

    def endings(self):
        """The chance of each box, struck or not, when the turn follows the coach."""
        ended, keeps = defaultdict(float), {self.move.keep: 1.0}
        for rolls_left in reversed(range(self.rolls_left)):
            landed, later = defaultdict(float), defaultdict(float)
            for keep, share in keeps.items():
                for roll, chance in self.landings(keep):
                    landed[roll, keep if self.rules.locked_dice else ()] += share * chance
            for (roll, locked), chance in landed.items():
                best = self.ranked(roll, rolls_left, locked)[0]
                if best.box:
                    ended[best.box, not self.pad.awards(roll)[best.box].points] += chance
                else:
                    later[best.keep] += chance
            keeps = later
        return ended


@cache
def parts(roll, locked):
    found = {tuple(f for at, f in enumerate(roll) if mask >> at & 1) for mask in range(32)}
    return [part for part in found if Counter(locked) <= Counter(part)]


def check_aim(facts, aim, chance, rolls, bonus=None):
    aim, *others = aim.split(" or ")
    if found := re.fullmatch(rf"(?:at least )?({'|'.join(COUNTS)}) {FACE}", aim):
        box, points = facts.rules.box_ids[FACES[found[2]] - 1], COUNTS[found[1]] * FACES[found[2]]
    elif found := re.fullmatch(r"(at least )?(\d+) in (.+)", aim):
        box, points = facts.box(found[3]), int(found[2])
        assert bool(found[1]) == (points < facts.rules.most_points(box))
    else:
        box, points = facts.box(aim.removeprefix("another ")), 1
    boxes = [box, *map(facts.box, others)]
    assert all(facts.points.get(each, 0) < points for each in boxes), "the dice give it already"
    if aim.startswith("another "):
        assert facts.pad.awards((1,) * 5).popitem()[1].extra
        exact = float(box_odds(facts.rules, box, facts.move.keep, facts.rolls_left))
    else:
        exact = facts.chance(boxes, points, facts.move.keep)
    assert 0 < exact < 1 - 1e-9
    assert chance in {EN.percent(exact - 1e-9), EN.percent(exact + 1e-9)}
    assert facts.rolls_left == (1 if "last" in rolls else int(rolls.split()[2]))
    if bonus:
        face, after = facts.rules.box(box).face, facts.after(box, points)
        assert facts.pad.bonus_status == "open"
        assert after.bonus_status == ("won" if bonus == "win" else "open")
        assert facts.after(box, facts.move.keep.count(face) * face).bonus_status != "won"
        # One die fewer would not do for the bonus, and helping is keeping pace.
        assert not facts.after(box, points - face).bonus
        assert bonus == "win" or after.pace >= facts.pad.pace
    return box, exact, max(facts.best_chance(each, points) for each in boxes)


@claim(rf"You are going for (?P<aim>.+), and the chance is {ODDS}{BONUS}")
def going_for(facts, **said):
    box, chance, best_chance = check_aim(facts, **said)
    assert chance >= 0.7 * best_chance, "another keep serves it far better"
    if chance < 0.15:
        # A long shot leads only where the turn has no likelier end in another box.
        endings = facts.endings()
        usual = max(endings, key=endings.get)
        assert usual[0] == box or endings[usual] <= chance + 0.01


@claim(rf"Nothing here is worth keeping, and the chance of (?P<aim>.+) is {ODDS}{BONUS}")
def roll_all(facts, **said):
    assert facts.options[0].keep == ()
    check_aim(facts, **said)


@claim(
    r"The turn most often ends with (?P<how>points in|striking) (?P<box>.+), (?:and|but) this way "
    rf"the chance of (?P<aim>.+) is {ODDS}{BONUS}"
)
def long_shot(facts, how, box, **said):
    endings = facts.endings()
    # Moves of equal worth may be chosen either way.
    assert endings[facts.box(box), how == "striking"] >= max(endings.values()) - 0.01
    check_aim(facts, **said)


@claim(
    r"You are sure of (?P<points>\d+) in (?P<box>.+), and this way "
    rf"the chance of (?P<aim>.+) is {ODDS}{BONUS}"
)
def sure_of(facts, points, box, **said):
    landings = facts.landings(facts.move.keep)
    assert min(facts.pad.awards(roll)[facts.box(box)].points for roll, _ in landings) == int(points)
    check_aim(facts, **said)


@claim(
    rf"With .*?\b{FACE} the bonus of (?P<size>\d+) is already safe, so you can roll on: "
    rf"the chance of (?P<aim>.+) is {ODDS}"
)
def bonus_in_hand(facts, size, **said):
    assert (facts.pad.bonus, facts.rules.bonus) == (0, int(size))
    for roll, _ in facts.landings(facts.move.keep):
        entries = (facts.pad.entry_for(box, dice=roll) for box in facts.pad.awards(roll))
        assert any(facts.pad.with_entry(entry).bonus for entry in entries)
    check_aim(facts, **said)


@claim(r"That gives (?P<points>\d+) points? and wins the bonus of (?P<bonus>\d+)")
def wins_bonus(facts, points, bonus):
    assert int(points) == facts.points[facts.move.box]
    assert facts.after(facts.move.box, int(points)).bonus - facts.pad.bonus == int(bonus)


@claim(r"That gives (?P<points>\d+) points? and leaves you (?P<missing>\d+) short of the bonus")
def helps_bonus(facts, points, missing):
    after = facts.after(facts.move.box, facts.points[facts.move.box])
    assert (after.bonus_status, after.upper - facts.pad.upper) == ("open", int(points))
    assert after.upper + int(missing) == facts.rules.bonus_at


@claim(r"(?P<other>.+) gives (?P<points>\d+) right now, but that box is worth more saved for later")
def saves(facts, other, points):
    assert facts.points[facts.box(other)] == int(points) > facts.points[facts.move.box]


@claim(
    r"(?P<other>.+) gives (?P<points>\d+) right now but is worth more later, "
    r"and you will miss (?P<box>.+) least"
)
def strikes_to_save(facts, other, points, box):
    saves(facts, other, points)
    assert (facts.box(box), facts.points[facts.move.box]) == (facts.move.box, 0)


@claim(
    r"(?P<other>.+) gives only (?P<points>\d+) now, and you will want that box for the bonus, "
    r"so use (?P<box>.+) instead"
)
def saves_for_bonus(facts, other, points, box):
    saves(facts, other, points)
    assert facts.after(facts.box(other), int(points)).pace < facts.pad.pace
    assert facts.after(facts.box(box), facts.points[facts.move.box]).bonus_status == "open"


@claim(r"You have (?P<points>\d+) points? in hand, and rolling again loses (?P<cost>.+) on average")
def stops(facts, points, cost):
    rolling = max(option.value for option in facts.options if not option.box)
    assert int(points) == facts.points[facts.move.box]
    assert float(cost) == pytest.approx(facts.options[0].value - rolling, abs=0.0501)


@claim(
    r"(?:(?P<box>.+) is the box you will miss least, and a|A) roll does more good in a later turn"
    r"(?:, so rolling again now loses (?P<cost>.+) points on average)?"
)
def for_later(facts, box, cost):
    points = facts.points[facts.move.box]
    assert (box and facts.box(box)) == (None if points else facts.move.box)
    stops(facts, points, cost or 0)
    assert facts.gain_from_rolling_on() > 0


@claim(r"(?P<box>.+) is the only box you can use, and it gives (?P<points>\d+) points?")
def only_box(facts, box, points):
    assert facts.points == {facts.box(box): int(points)}


@claim(r"That gives (?P<points>\d+) points?, and no other box gives more")
def most(facts, points):
    assert int(points) == facts.points[facts.move.box] == max(facts.points.values())


@claim(r"The dice give 0 everywhere, and (?P<box>.+) is the box you will miss least")
def strikes(facts, box):
    assert (facts.box(box), max(facts.points.values())) == (facts.move.box, 0)


def check_given_up(facts, lost, lost_points):
    given_up = {} if facts.move.box else facts.given_up()
    assert bool(lost) == bool(given_up), "what is given up goes unsaid, or nothing is"
    if lost:
        assert given_up[facts.box(lost)] == int(lost_points) == max(given_up.values())


def check_hint(game):
    """The hint for the turn, and the check that its sentence has passed."""
    advice = hint(game)
    facts, sentence = Facts(game, advice.move), reason(advice, EN)
    assert (facts.options[0].keep or (), facts.options[0].box) == (
        advice.move.keep,
        advice.move.box,
    )
    if box := advice.move.box:
        points, name = facts.points[box], EN.box(game.rules.box(box))
        move, _, saving = headline(advice, EN).partition(", and save ")
        assert move == (f"Score {points} in {name}" if points else f"Strike {name}")
        saves_any = game.rules.saves_rolls and facts.rolls_left and len(facts.pad.open) > 1
        assert saving.split()[:1] == ([str(facts.rolls_left)] if saves_any else [])
        assert advice.stops_to_save == bool(saves_any and facts.gain_from_rolling_on() > 1e-6)
        if extra := facts.pad.awards(facts.dice)[box].extra:
            ending = f"; you also get a Yahtzee bonus of {extra}."
            assert sentence.endswith(ending)
            sentence = sentence.removesuffix(ending) + "."
    for pattern, check in CLAIMS.items():
        if said := re.fullmatch(pattern + GIVES_UP + r"\.", sentence):
            parts_said = said.groupdict()
            lost = parts_said.pop("lost"), parts_said.pop("lost_points")
            try:
                check(facts, **parts_said)
                check_given_up(facts, *lost)
            except AssertionError as error:
                error.add_note(f"{sentence} {facts.dice} {Position.of(facts.pad)}")
                raise
            return advice, check
    raise AssertionError(f"nothing checks: {sentence}")


@pytest.mark.parametrize(
    ("ruleset", "boxes", "dice"),
    [
        ("classic", "ones four_of_a_kind full_house yatzy", "11333"),
        ("classic", "three_of_a_kind", "22226"),
        ("classic", "ones four_of_a_kind large_straight full_house yatzy", "33466"),
        ("yahtzee", "twos large_straight", "22224"),
    ],
)
def test_the_claims_hold_where_the_dice_fit_a_box_or_nearly_do(ruleset, boxes, dice):
    pad = pad_with(Rules.parse(ruleset), boxes.split(), yatzy=50)
    game = game_with(pad, mode="virtual").roll(loaded(*map(int, dice)))
    assert check_hint(game)[1] is going_for


def test_the_claims_hold_for_a_further_yahtzee():
    pad = pad_with(Rules.parse("yahtzee"), ["fours"], yatzy=50)
    assert check_hint(game_with(pad, mode="virtual").roll(loaded(4, 4, 4, 4, 4)))[0].extra == 100


def test_every_claim_in_every_hint_is_true():
    checked = set()
    games = ["classic"] * 8 + ["yahtzee", "locked-dice", "forced", "saving"]
    for seed, ruleset in enumerate(games):
        game, roller, rng = Game.new(ruleset, 1), seeded(seed), random.Random(seed)
        while not game.is_over:
            if not game.in_turn()[1].turn.dice:
                game = game.roll(roller)
            advice, check = check_hint(game)
            checked.add(check)
            # People do not always listen, and then come to positions that the coach never would.
            choices = [advice.best, *advice.alternatives[:4]]
            game = (rng.choice(choices) if rng.random() < 0.2 else advice.best).move.play(
                game, roller
            )
    assert checked == set(CLAIMS.values())
