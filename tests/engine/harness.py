"""Random play, legal and not, with a plain notebook kept beside the engine's game."""

import random
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest

from tests.engine import oracle
from tests.engine.moves import assert_worded
from yatzy import Game, Rules, YatzyError


class Line(NamedTuple):
    box: str
    points: int
    extra: int
    dice: tuple | None


class Hand(NamedTuple):
    rolls_left: int
    dice: tuple = ()
    held: tuple = ()
    locked: tuple = ()


@dataclass
class Notes:
    """What one seat should look like."""

    virtual: bool
    hand: Hand
    active: bool = True
    late: bool = False
    in_mid_turn: bool = False
    lines: list = field(default_factory=list)
    hands_scored: list = field(default_factory=list)
    every_roll: list = field(default_factory=list)
    # What still stands, oldest first: a line's place, and for a correction the line it replaced.
    changes: list = field(default_factory=list)


def filled(lines):
    return {line.box: line.points for line in lines}


class Harness:
    def __init__(self, ruleset, mode, seed):
        self.rng = random.Random(f"{ruleset} {mode} {seed}")
        self.base, *self.house = ruleset.split("+")
        self.mode = mode
        self.boxes, self.dice_count = oracle.boxes_of(self.base, self.house), oracle.DICE[self.base]
        self.rolls = oracle.number(self.house, "rolls", 3)
        players = self.rng.randint(1, 3)
        first = self.rng.randrange(players)
        on_screen = [seat for seat in range(1, players) if self.rng.random() < 0.3]
        self.game = Game.new(
            Rules.parse(ruleset), players, mode, first=first, virtual_seats=on_screen
        )
        self.order = [*range(first, players), *range(first)]
        self.seats = [self.new_notes(seat in on_screen) for seat in range(players)]
        self.entered = []
        self.outcomes = Counter()

    def new_notes(self, virtual):
        return Notes(virtual or self.mode == "virtual", Hand(self.rolls))

    def play(self):
        """Play to the end, and a little past it, checking everything after each move."""
        weights = {
            self.roll: 30, self.score: 30, self.hold: 10, self.undo: 5, self.correct: 6,
            self.leave: 1, self.come_back: 3, self.join: 0.3,
            self.undo_correction: 3,
        }  # fmt: skip
        moves_after_the_end = 0
        while moves_after_the_end < 5 or not self.game.is_over:
            assert self.outcomes.total() < 5000, "the game does not end"
            moves_after_the_end += self.game.is_over
            self.rng.choices(list(weights), list(weights.values()))[0]()
            self.check()
        return self.game

    def attempt(self, legal, move, *arguments, **options):
        """Make a move, which must be accepted if and only if it is legal."""
        self.outcomes[move.__name__, bool(legal)] += 1
        if legal:
            self.game = move(*arguments, **options)
        else:
            with pytest.raises(YatzyError) as caught:
                move(*arguments, **options)
            assert_worded(caught.value)
        return legal

    def in_turn(self):
        return None if self.game.is_over else self.seats[self.game.current]

    def any_seat(self):
        seat = self.rng.randrange(len(self.seats))
        return seat, self.seats[seat]

    def throw(self, count):
        """Often all alike, or jokers and bonuses would hardly ever come up."""
        if self.rng.random() < 0.35:
            return (self.rng.randint(1, 6),) * count
        return tuple(self.rng.randint(1, 6) for _ in range(count))

    def any_box(self, lines):
        usable = oracle.usable_boxes(self.base, self.house, filled(lines))
        if "yatzy" in usable and self.rng.random() < 0.3:
            return "yatzy"
        return self.rng.choice(usable if usable and self.rng.random() < 0.85 else self.boxes)

    def line_for(self, lines, box, dice, strike):
        """The line that an entry after `lines` makes, or None if it is illegal."""
        pad = filled(lines)
        if dice is None:
            usable = box in oracle.usable_boxes(self.base, self.house, pad)
            return Line(box, 0, 0, None) if usable else None
        choices = oracle.choices(self.base, self.house, pad, dice)
        if box not in choices:
            return None
        return Line(box, 0 if strike else choices[box], oracle.extra(self.base, pad, dice), dice)

    def stands(self, lines, line):
        if line.dice is None:
            return self.line_for(lines, line.box, None, strike=True) is not None
        return self.line_for(lines, line.box, line.dice, strike=not line.points) == line

    def hold(self):
        notes = self.in_turn()
        places = tuple(place for place in range(self.dice_count) if self.rng.random() < 0.6)
        legal = (
            notes
            and notes.virtual
            and notes.hand.rolls_left
            and (notes.hand.dice or not places)
            and set(notes.hand.locked) <= set(places)
        )
        if self.attempt(legal, self.game.hold, places):
            notes.hand = notes.hand._replace(held=places)

    def roll(self):
        notes, thrown = self.in_turn(), []

        def roller(count):
            thrown.extend(self.throw(count))
            return list(thrown)

        hand = notes and notes.virtual and notes.hand
        legal = hand and hand.rolls_left and len(hand.held) < self.dice_count
        if self.attempt(legal, self.game.roll, roller):
            places = range(self.dice_count)
            dice = tuple(hand.dice[i] if i in hand.held else thrown.pop(0) for i in places)
            locked = hand.held if "locked-dice" in self.house else ()
            notes.hand = Hand(hand.rolls_left - 1, dice, hand.held, locked)
            notes.every_roll.append(dice)
            notes.in_mid_turn = True
        assert not thrown, "dice were rolled and then thrown away"

    def score(self):
        seat, notes = self.game.current, self.in_turn()
        box, strike = self.any_box(notes.lines if notes else []), self.rng.random() < 0.15
        if not notes or (notes.virtual and not notes.hand.dice):
            self.attempt(False, self.game.score, box)
            return
        dice = notes.hand.dice or (None if strike else self.throw(self.dice_count))
        line = self.line_for(notes.lines, box, dice, strike)
        if strike:
            done = self.attempt(line, self.game.strike, box)
        elif notes.virtual:
            done = self.attempt(line, self.game.score, box)
        elif line and len(set(dice)) > 1 and self.rng.random() < 0.5:
            line = line._replace(dice=None)
            done = self.attempt(line, self.game.score, box, points=line.points)
        else:
            done = self.attempt(line, self.game.score, box, dice=dice)
        if done:
            self.note_entry(seat, line)

    def note_entry(self, seat, line):
        notes = self.seats[seat]
        as_maxi = self.base == "maxi" and "no-saving" not in self.house
        saves = notes.virtual and (as_maxi or "saving" in self.house)
        notes.changes.append((len(notes.lines), None))
        notes.lines.append(line)
        notes.hands_scored.append(notes.hand)
        notes.hand = Hand(self.rolls + (notes.hand.rolls_left if saves else 0))
        notes.in_mid_turn = False
        self.entered.insert(0, seat)

    def undo(self):
        named = self.rng.choice([None, self.any_seat()[0]])
        latest = next((seat for seat in self.entered if self.seats[seat].active), None)
        seat = latest if named is None else named
        notes = seat is not None and self.seats[seat]
        legal = notes and notes.active and notes.lines and not notes.hand.dice
        if self.attempt(legal, self.game.undo, named):
            notes.lines.pop()
            notes.changes = [change for change in notes.changes if change[0] < len(notes.lines)]
            notes.hand, notes.in_mid_turn = notes.hands_scored.pop(), True
            self.entered.remove(seat)

    def correct(self):
        seat, notes = self.any_seat()
        if not notes.lines:
            self.attempt(False, self.game.correct, seat, "chance", points=0)
            return
        at = self.rng.randrange(len(notes.lines))
        wrong, dice = notes.lines[at].box, self.throw(self.dice_count)
        box = self.rng.choice([wrong, self.any_box(notes.lines[:at])])
        line = self.line_for(notes.lines[:at], box, dice, strike=False)
        lines = [*notes.lines[:at], line, *notes.lines[at + 1 :]]
        legal = (
            not notes.virtual
            and line
            and all(self.stands(lines[:i], lines[i]) for i in range(at + 1, len(lines)))
        )
        if self.attempt(legal, self.game.correct, seat, wrong, box=box, dice=dice):
            notes.changes.append((at, notes.lines[at]))
            notes.lines = lines

    def undo_correction(self):
        seat, notes = self.any_seat()
        if self.attempt(notes.changes and notes.changes[-1][1], self.game.undo_correction, seat):
            at, notes.lines[at] = notes.changes.pop()
            assert all(self.stands(notes.lines[:i], line) for i, line in enumerate(notes.lines))

    def has_room(self):
        return sum(each.active for each in self.seats) < 6

    def leave(self):
        seat, notes = self.any_seat()
        legal = self.in_turn() and notes.active and sum(each.active for each in self.seats) > 1
        if self.attempt(legal, self.game.leave, seat):
            notes.active = notes.in_mid_turn = False

    def come_back(self):
        (seat, notes), playing = self.any_seat(), self.in_turn()
        if self.attempt(not notes.active and self.has_room(), self.game.come_back, seat):
            notes.active = notes.late = True
            self.check_turn_goes_on(playing)

    def join(self):
        playing, virtual = self.in_turn(), self.rng.random() < 0.3
        if self.attempt(
            playing and self.has_room() and len(self.seats) < 12, self.game.join, virtual=virtual
        ):
            self.order.append(len(self.seats))
            self.seats.append(self.new_notes(virtual))
            self.seats[-1].late = True
            self.check_turn_goes_on(playing)

    def check_turn_goes_on(self, playing):
        if playing:
            assert self.in_turn() is playing
            playing.in_mid_turn = True

    def check(self):
        """A refused move leaves the notes alone, so this also shows that it changed nothing."""
        assert list(self.game.order) == self.order
        assert len(self.game.events) == sum(n for (_, legal), n in self.outcomes.items() if legal)
        for player, notes in zip(self.game.players, self.seats, strict=True):
            self.check_player(player, notes)
        self.check_whose_turn()

    def total(self, notes):
        extras = sum(line.extra for line in notes.lines)
        return oracle.total(self.base, self.house, filled(notes.lines), extras)

    def check_player(self, player, notes):
        entries, turn = player.pad.entries, player.turn
        assert [(e.box, e.points, e.extra, e.dice) for e in entries] == notes.lines
        assert player.pad.total == self.total(notes)
        assert (turn.rolls_left, turn.dice, turn.held, turn.locked) == notes.hand
        assert (player.active, player.virtual) == (notes.active, notes.virtual)
        turns = [*(entry.turn for entry in entries if entry.turn), turn]
        assert [roll.dice for each in turns for roll in each.rolls] == notes.every_roll

    def check_whose_turn(self):
        active = [seat for seat in self.order if self.seats[seat].active]
        waiting = [seat for seat in active if len(self.seats[seat].lines) < len(self.boxes)]
        if not waiting:
            full = [seat for seat in self.order if len(self.seats[seat].lines) == len(self.boxes)]
            best = max(self.total(self.seats[seat]) for seat in full)
            winners = [seat for seat in full if self.total(self.seats[seat]) == best]
            assert (self.game.current, list(self.game.winners)) == (None, winners)
            return
        assert not self.game.winners
        due = min(waiting, key=lambda seat: len(self.seats[seat].lines))
        finishing = [seat for seat in waiting if self.seats[seat].in_mid_turn]
        assert self.game.current in (finishing if self.seats[due].late and finishing else [due])
