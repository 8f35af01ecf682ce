"""How far a value table that estimates the bonus leads the coach astray, judged by an exact one."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from yatzy import Game, Rules
from yatzy.coach.computer import computer_move
from yatzy.coach.endgame import choice_values
from yatzy.coach.results import Move
from yatzy.engine import FACES
from yatzy.solver import Position, ValueTable
from yatzy.solver.layout import StateLayout
from yatzy.solver.solve import solve


class Misjudgement(NamedTuple):
    position: Position
    # What the coach's move truly costs, and what the coach says that the truly best move costs.
    lost: float
    charged: float


def solved(rules: Rules, *, is_exact: bool) -> ValueTable:
    """Either kind of value table, whichever the rules usually get. Nothing is cached."""
    layout = StateLayout(rules, is_exact=is_exact)
    table = ValueTable(layout, np.zeros(layout.size, np.float32), 0.0)
    for _ in solve(table):
        pass
    return table


def misjudgements(
    near: ValueTable, exact: ValueTable, level: str, seed: int
) -> Iterator[Misjudgement]:
    """One for each choice in a game through the engine. The level `perfect` plays by `near`."""
    game, rng = Game.new(near.rules, 1), random.Random(f"{level}/{seed}")

    def roller(count: int) -> list[int]:
        return rng.choices(FACES, k=count)

    while not game.is_over:
        position = Position.of(game.players[0].pad)
        outlooks, move = [table.outlook(position) for table in (near, exact)], Move()
        while move.box is None:
            game = move.play(game, roller)
            turn = game.players[0].turn
            in_play = turn.dice, turn.rolls_left, turn.faces_at(turn.locked)
            said, true = (choice_values(outlook, *in_play) for outlook in outlooks)
            advised, best = max(said, key=said.get), max(true, key=true.get)
            yield Misjudgement(position, true[best] - true[advised], said[advised] - said[best])
            move = Move.of(advised) if level == "perfect" else computer_move(game, level, seed)
        game = move.play(game, roller)
