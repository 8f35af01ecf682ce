"""The five-dice solver beside PyPI's yatzy-solver: `python -m benchmarks.solver`."""

import random
from statistics import median, quantiles
from time import perf_counter

import numpy as np
import yatzy_solver

from benchmarks.measuring import command, empty_home, print_table, solve_seconds, verdict
from yatzy import Coach, Rules
from yatzy.solver import Position, ValueTable, simulate, value_table
from yatzy.solver.position import SETTLED

CLASSIC = Rules()
ADVISE = "advise 33555 --rolls-left 2 --json"


def main() -> None:
    rows = from_a_cold_start()
    with empty_home():
        began = perf_counter()
        peer = yatzy_solver.Solver.build(yatzy_solver.Variant("yatzy-scandinavian"))
        peer_seconds = perf_counter() - began
        rows = [*solving(peer, peer_seconds), *simulating(peer), *advising(peer), *rows]
    print_table(("", "ours", "yatzy-solver", "ratio", "target"), rows)


def solving(peer, peer_seconds):
    classic, locked = solve_seconds("classic", 5), solve_seconds("classic+locked-dice", 3)
    speed, cost = peer_seconds / classic, locked / classic
    gap = largest_gap(value_table(CLASSIC), peer)
    return [
        (
            "solve `classic`",
            f"{classic:.3f} s",
            f"{peer_seconds:.1f} s",
            f"{speed:.0f}× as fast",
            verdict("40×", speed >= 40),
        ),
        (
            "solve `locked-dice`",
            f"{locked:.3f} s",
            "",
            f"{cost:.1f}× `classic`",
            verdict("15×", cost <= 15),
        ),
        ("solve `yahtzee`", f"{solve_seconds('yahtzee', 3):.3f} s", "", "", ""),
        ("largest gap to its values", f"{gap:.5f}", "", "", verdict("0.001", gap < 0.001)),
    ]


def largest_gap(solved: ValueTable, peer) -> float:
    """Over every state where the bonus is undecided, the start among them."""
    layout = solved.layout
    assert peer.variant.categories == list(CLASSIC.box_ids)
    lower_open = np.array([mask for mask, _ in layout.rows])[:, None]
    upper_open, upper = np.array(layout.columns).T
    filled = 2 ** len(CLASSIC.boxes) - 1 - (lower_open << len(CLASSIC.upper_boxes) | upper_open)
    live = np.broadcast_to(upper != SETTLED, filled.shape)
    theirs = peer.state_values(
        filled[live].astype(np.uint32),
        np.broadcast_to(upper, filled.shape)[live].astype(np.uint16),
        np.zeros(live.sum(), np.bool_),
    )
    rows, columns = np.nonzero(live)
    return float(np.abs(solved.values_at(rows, columns, np.zeros_like(rows)) - theirs).max())


def simulating(peer):
    """On the same number of games, and on more, where ours share more positions."""
    games, began = 20_000, perf_counter()
    peer.simulate(games, seed=1)
    theirs = games / (perf_counter() - began)
    for count in (games, 1_000_000):
        ours = median(simulate(CLASSIC, count, seed).games_per_second for seed in range(3))
        yield (
            f"simulate {count:,} games",
            f"{ours:,.0f}/s",
            f"{theirs:,.0f}/s" if count == games else "",
            f"{ours / theirs:.0f}× as fast",
            verdict("40×", ours >= 40 * theirs),
        )


def advising(peer):
    """The first roll of a turn, which is the most work, in positions that do not repeat."""
    for ruleset in ("classic", "yahtzee", "classic+locked-dice"):
        coach = Coach(Rules.parse(ruleset))
        asked = list(questions(coach.rules, 3000))
        ours = microseconds(coach.advise, [(dice, 2, at.open, at.upper) for dice, at in asked])
        theirs = ""
        if coach.rules == CLASSIC:
            situations = [(in_its_notation(*question),) for question in asked]
            theirs = f"{median(microseconds(peer.option_values, situations)):.0f} µs"
        yield (
            f"advice, `{ruleset}`, median (90th percentile)",
            f"{median(ours):.0f} µs ({quantiles(ours, n=10)[-1]:.0f})",
            theirs,
            "",
            verdict("200 µs", median(ours) <= 200),
        )


def questions(rules: Rules, count: int):
    rng, position = random.Random(1), Position.start(rules)
    for _ in range(count):
        dice = sorted(rng.randint(1, 6) for _ in range(rules.dice))
        yield dice, position
        box = rules.box(rng.choice(sorted(position.open)))
        points = box.face * rng.randint(2, 4) if box.face else 0
        position = position.after(rules, box.id, points)
        position = position if position.open else Position.start(rules)


def in_its_notation(dice: list[int], position: Position) -> str:
    filled = ",".join(box for box in CLASSIC.box_ids if box not in position.open) or "-"
    faces = " ".join(map(str, dice))
    return f"dice {faces} | rolls 2 | upper {min(position.upper, 63)} | filled {filled}"


def microseconds(function, calls) -> list[float]:
    times = []
    for arguments in calls:
        began = perf_counter()
        function(*arguments)
        times.append((perf_counter() - began) * 1e6)
    return times


def from_a_cold_start():
    """Whole commands. Each first one starts from an empty data folder."""
    firsts, laters = [], []
    for _ in range(5):
        with empty_home():
            firsts.append(command(ADVISE))
            laters.append(command(ADVISE))
    first, later = (median(run.seconds for run in runs) for runs in (firsts, laters))
    with empty_home():
        locked = command("solve --json --rules classic+locked-dice+rolls=5")
    peak = max(run.megabytes for run in (*firsts, locked))
    return [
        (
            "first `yatzy advise`: compile and solve",
            f"{first:.2f} s",
            "",
            f"{first / later:.1f}× a later one",
            verdict("3×", first < 3 * later),
        ),
        ("later `yatzy advise`", f"{later:.2f} s", "", "", verdict("1 s", later <= 1)),
        (
            "peak memory, compiling included",
            f"{peak:.0f} MB",
            "",
            "",
            verdict("300 MB", peak < 300),
        ),
    ]


if __name__ == "__main__":
    main()
