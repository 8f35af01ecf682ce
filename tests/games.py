"""Games for tests to start from."""

import random

from yatzy import Game, Rules


def loaded(*faces):
    """A roller that gives these faces, in order."""
    remaining = list(faces)
    return lambda count: [remaining.pop(0) for _ in range(count)]


def seeded(seed):
    rng = random.Random(seed)
    return lambda count: [rng.randint(1, 6) for _ in range(count)]


def play_turn(game, rng):
    """One legal turn of random choices, ending in the box that pays best."""
    roller = seeded(rng.random())
    _, player = game.in_turn()
    if not player.virtual:
        dice = roller(game.rules.dice)
        return game.score(best_box(player.pad, dice), dice=dice)
    if not player.turn.dice:
        game = game.roll(roller)
    while (turn := game.in_turn()[1].turn).rolls_left and rng.random() < 0.7:
        held = {*turn.locked, *(place for place in range(game.rules.dice) if rng.random() < 0.4)}
        if len(held) < game.rules.dice:
            game = game.hold(held).roll(roller)
    return game.score(best_box(player.pad, turn.dice))


def best_box(pad, dice):
    awards = pad.awards(dice)
    return max(awards, key=lambda box: awards[box].points)


def played(ruleset="classic", players=2, mode="virtual", seed=0, turns=None):
    """A seeded game, played to its end or for some turns."""
    rng = random.Random(seed)
    game = Game.new(Rules.parse(ruleset), players, mode)
    for _ in range(players * len(game.rules.boxes) if turns is None else turns):
        game = play_turn(game, rng)
    return game
