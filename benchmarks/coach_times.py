"""The times of a target, a hint and a review of six: `python -m benchmarks.coach_times`."""

import argparse
import asyncio
import random
import subprocess
import sys
from collections.abc import Awaitable
from contextlib import closing
from statistics import median
from time import perf_counter

from benchmarks.measuring import seconds
from yatzy import Game, Rules
from yatzy.coach.coaching import Coaching
from yatzy.engine import FACES
from yatzy.records.model import LEVELS
from yatzy.server.runner import ProcessRunner
from yatzy.solver import value_table

# High upper boxes, a bonus to play for and boxes with many scores make the most work.
HARD_BOXES = "fours,fives,sixes,full_house,chance"


def target_command(rules: Rules) -> None:
    dice, upper = "123356"[: rules.dice], 6 * (rules.dice - 2)
    arguments = f"advise {dice} --rolls-left 2 --open {HARD_BOXES} --upper {upper} --target 110"
    command = [sys.executable, "-m", "yatzy", *arguments.split(), "--rules", str(rules)]
    subprocess.run(command, check=True, capture_output=True)


async def waited_for(answer: Awaitable[object]) -> float:
    began = perf_counter()
    await answer
    return perf_counter() - began


async def play(coach: Coaching, rules: Rules, seed: int, hints: list[float]) -> Game:
    """A game of six, with a timed hint after every roll."""
    game, rng = Game.new(rules, 6), random.Random(seed)
    while not game.is_over:
        seat, player = game.in_turn()
        if player.turn.dice:
            hints.append(await waited_for(coach.hint(game)))
        move = await coach.computer_move(game, LEVELS[seat % len(LEVELS)], seed)
        game = move.play(game, lambda count: rng.choices(FACES, k=count))
    return game


async def hints_and_reviews(rules: Rules, count: int) -> tuple[list[float], list[float]]:
    """The seconds that the app waits for each, in so many games."""
    hints: list[float] = []
    with closing(ProcessRunner()) as runner, closing(Coaching(runner)) as coach:
        while coach.prepare(rules).state == "thinking":
            await asyncio.sleep(0.01)
        games = [await play(coach, rules, seed, hints) for seed in range(count)]
        return hints, [await waited_for(coach.review(game)) for game in games]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--rules", type=Rules.parse, default="classic")
    options = parser.parse_args()
    rules = options.rules
    value_table(rules)
    target = median(seconds(target_command, rules) for _ in range(5))
    print(f"target, five open boxes, the whole command: {target:.2f} s")
    hints, reviews = asyncio.run(hints_and_reviews(rules, options.games))
    hints.sort()
    middle, p99, worst = (1000 * hints[int(at * (len(hints) - 1))] for at in (0.5, 0.99, 1))
    print(f"{len(hints)} hints: median {middle:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms")
    print(f"review: median {median(reviews):.2f} s, first (starts its process) {reviews[0]:.2f} s")


if __name__ == "__main__":
    main()
