"""The times of a target, a hint and a review of six: `python -m benchmarks.coach_times`."""

import argparse
import random
import subprocess
import sys
import time
from statistics import median

from benchmarks.measuring import seconds
from yatzy import Game, Rules
from yatzy.engine import FACES
from yatzy.records.model import LEVELS
from yatzy.server.coach_service import CoachService
from yatzy.solver import value_table

# High upper boxes, a bonus to play for and boxes with many scores make the most work.
HARD_BOXES = "fours,fives,sixes,full_house,chance"


def target_command(rules: Rules) -> None:
    dice, upper = "123356"[: rules.dice], 6 * (rules.dice - 2)
    arguments = f"advise {dice} --rolls-left 2 --open {HARD_BOXES} --upper {upper} --target 110"
    command = [sys.executable, "-m", "yatzy", *arguments.split(), "--rules", str(rules)]
    subprocess.run(command, check=True, capture_output=True)


def play(service: CoachService, rules: Rules, seed: int, hints: list[float]) -> Game:
    """A game of six, with a timed hint after every roll."""
    game, rng = Game.new(rules, 6), random.Random(seed)
    while not game.is_over:
        seat, player = game.in_turn()
        if player.turn.dice:
            hints.append(seconds(lambda game=game: service.hint(game).result()))
        move = service.computer_move(game, LEVELS[seat % len(LEVELS)], seed).result()
        game = move.play(game, lambda count: rng.choices(FACES, k=count))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--rules", type=Rules.parse, default="classic")
    options = parser.parse_args()
    rules, hints = options.rules, []
    value_table(rules)
    target = median(seconds(target_command, rules) for _ in range(5))
    print(f"target, five open boxes, the whole command: {target:.2f} s")
    with CoachService() as service:
        while service.status(rules).state == "thinking":
            time.sleep(0.01)
        games = [play(service, rules, seed, hints) for seed in range(options.games)]
        reviews = [seconds(lambda game=game: service.review(game).result()) for game in games]
    hints.sort()
    middle, p99, worst = (1000 * hints[int(at * (len(hints) - 1))] for at in (0.5, 0.99, 1))
    print(f"{len(hints)} hints: median {middle:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms")
    print(f"review: median {median(reviews):.2f} s, first (starts its process) {reviews[0]:.2f} s")


if __name__ == "__main__":
    main()
