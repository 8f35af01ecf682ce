"""The solves with saved rolls, and the coach's mean in Maxi: `python -m benchmarks.saved_rolls`.

With `--exact RULES` it solves those rules in full instead, and measures the coach against that.
For `maxi` this takes 3 GB.
"""

import argparse
from statistics import fmean, stdev

from benchmarks.measuring import command, empty_home, print_table, solve_seconds, verdict
from harness.coach_errors import misjudgements, solved
from yatzy import Rules
from yatzy.records.model import LEVELS
from yatzy.solver import Position, simulate
from yatzy.solver.limits import game_error, move_error

# Each with saved rolls and without, and the most that its solve may take of the other's.
PAIRS = [
    ("classic+saving", "classic", 10),
    ("yahtzee+saving", "yahtzee", 10),
    ("classic+locked-dice+saving", "classic+locked-dice", 10),
    ("six-dice+saving", "six-dice", 2.5),
    ("maxi", "maxi+no-saving", 2.5),
]
SIMULATED = 500_000


def solves() -> None:
    rows = []
    for saving, plain, most in PAIRS:
        runs = 5 if Rules(saving).dice == 5 else 1
        seconds, plain_seconds = (solve_seconds(each, runs) for each in (saving, plain))
        run, plain_run = (command(f"solve --fresh --json --rules {r}") for r in (saving, plain))
        ratio = seconds / plain_seconds
        rows.append(
            (
                f"`{saving}`",
                f"{run.answer['expected']:.3f}",
                f"{seconds:.1f} s",
                f"{ratio:.1f}×",
                f"{run.megabytes:.0f} MB",
                f"{plain_run.megabytes:.0f} MB",
                verdict(f"{most}×", ratio <= most),
            )
        )
    heading = ("", "mean", "solve", "of that without", "peak memory", "without", "target")
    print_table(heading, rows)
    played = simulate("maxi", SIMULATED, seed=1)
    margin = 1.96 * played.sd / SIMULATED**0.5
    print(f"\n{SIMULATED:,} games of `maxi`: {played.mean:.2f} ± {margin:.2f} (95%),", end=" ")
    print(f"{played.games_per_second:,.0f} a second", verdict("492", played.mean - margin >= 492))


def against_exact(rules: Rules, games: int) -> None:
    near, exact = solved(rules, is_exact=False), solved(rules, is_exact=True)
    print(f"`{rules}`: exactly {exact.expected:.3f}, estimated {near.expected:.3f}")
    print(f"solved in {exact.seconds:.0f} s, with {exact.values.nbytes / 1e6:,.0f} MB of values")
    most = move_error(rules, Position.start(rules))
    for level in LEVELS:
        played = [list(misjudgements(near, exact, level, seed)) for seed in range(games)]
        charged = sorted(each.charged for game in played for each in game)
        print(
            f"{level}, {len(charged):,} choices: the best move is said to cost",
            f"under {charged[len(charged) * 999 // 1000]:.2f} in 99.9%, at most {charged[-1]:.2f};",
            verdict(f"{most:g}", charged[-1] <= most),
        )
    losses = [sum(each.lost for each in game) for game in played]
    loss, margin = fmean(losses), 1.96 * stdev(losses) / games**0.5
    print(f"the coach loses {loss:.2f} ± {margin:.2f} (95%) a game;", end=" ")
    print(verdict(f"{game_error(rules):g}", loss + margin <= game_error(rules)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exact", type=Rules.parse, metavar="RULES")
    parser.add_argument("--games", type=int, default=500)
    options = parser.parse_args()
    with empty_home():
        if options.exact:
            against_exact(options.exact, options.games)
        else:
            solves()


if __name__ == "__main__":
    main()
