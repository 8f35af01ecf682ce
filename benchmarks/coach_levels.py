"""The mean score of each computer level, playing alone: `python -m benchmarks.coach_levels`."""

import argparse
import random
from collections.abc import Callable
from functools import partial
from statistics import fmean, stdev

from yatzy import Game, Rules
from yatzy.coach.computer import computer_move, rule_of_thumb_move
from yatzy.coach.results import Move
from yatzy.engine import FACES
from yatzy.records.model import LEVELS


def total(rules: Rules, choose: Callable[[Game], Move], seed: int) -> int:
    game, rng = Game.new(rules, 1), random.Random(seed)
    while not game.is_over:
        game = choose(game).play(game, lambda count: rng.choices(FACES, k=count))
    return game.players[0].pad.total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rules", type=Rules.parse, default="classic")
    options = parser.parse_args()
    for name in (*LEVELS, "rule of thumb"):
        totals = []
        for seed in range(options.games):
            by_level = partial(computer_move, level=name, seed=seed)
            totals.append(
                total(options.rules, by_level if name in LEVELS else rule_of_thumb_move, seed)
            )
        margin = 1.96 * stdev(totals) / len(totals) ** 0.5
        print(f"{name}: mean {fmean(totals):.1f} ± {margin:.1f} (95%), sd {stdev(totals):.1f}")


if __name__ == "__main__":
    main()
