"""Games for the coach's tests."""

from dataclasses import replace

from tests.games import seeded
from yatzy import Game, Rules
from yatzy.coach.computer import computer_move


def game_with(*pads, mode="real"):
    """A game in which the first of the pads with the fewest entries is to move."""
    game = Game.new(pads[0].rules, len(pads), mode)
    players = (replace(player, pad=pad) for player, pad in zip(game.players, pads, strict=True))
    return replace(game, players=tuple(players))


def play_on(game, levels, seed=0, turns=None):
    """Let a computer level for each seat play, to the end or for some turns."""
    roller = seeded(seed)
    while not game.is_over and turns != 0:
        move = computer_move(game, levels[game.current], seed)
        game = move.play(game, roller)
        if move.box and turns:
            turns -= 1
    return game


def match(ruleset, *levels, seed=0, turns=None):
    return play_on(Game.new(Rules.parse(ruleset), len(levels)), levels, seed, turns)
