"""Short ways to set a game up, and to expect a refusal."""

from contextlib import contextmanager

import pytest

from tests.games import loaded
from yatzy import Game, Rules, YatzyError
from yatzy.i18n import LANGUAGES, Words


def faces(digits):
    return tuple(map(int, digits))


def real(ruleset="classic", players=1, **options):
    return Game.new(Rules.parse(ruleset), players, "real", **options)


def virtual(ruleset="classic", players=1, **options):
    return Game.new(Rules.parse(ruleset), players, "virtual", **options)


def roll(game, digits, keep=None):
    """The game after the dice that are rolled land on `digits`."""
    return game.roll(loaded(*faces(digits)), None if keep is None else faces(keep))


def enter(game, **entries):
    """Real-dice entries in order: a string is dice, a number is bare points."""
    for box, value in entries.items():
        given = {"dice": faces(value)} if isinstance(value, str) else {"points": value}
        game = game.score(box, **given)
    return game


def strike_turns(game, turns):
    """Real-dice turns that each strike the first open box."""
    for _ in range(turns):
        game = game.strike(game.in_turn()[1].pad.open[0])
    return game


def only_open(game, *boxes):
    """A real-dice game for one, with every other empty box struck."""
    for box in pad(game).open:
        if box not in boxes:
            game = game.strike(box)
    return game


def seats_to_play(game, turns):
    return [strike_turns(game, turn).current for turn in range(turns)]


def pad(game, seat=0):
    return game.players[seat].pad


def turn(game, seat=0):
    return game.players[seat].turn


def assert_worded(error):
    """The error's details fill its text, on one line, in both languages."""
    for language in LANGUAGES:
        assert len(Words(language).error(error).splitlines()) == 1


@contextmanager
def refused(code):
    with pytest.raises(YatzyError) as caught:
        yield caught
    assert caught.value.code == code
    assert_worded(caught.value)
