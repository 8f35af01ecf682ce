"""`yatzy solve`, `yatzy advise` and `yatzy simulate`: perfect play under any rules."""

from collections import Counter
from collections.abc import Mapping
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from yatzy.cli.common import HELP, DiceArgument, JsonOption, LangOption, RulesOption, words_for
from yatzy.cli.output import can_show, console, print_json, showing_progress
from yatzy.engine import Rules, awards, parse_dice
from yatzy.i18n import Words
from yatzy.records.model import LEVELS, Level
from yatzy.runner import Progress
from yatzy.solver.arguments import check_games, rolls_saved
from yatzy.solver.limits import is_exact

if TYPE_CHECKING:
    from yatzy.coach import Advice, Option
    from yatzy.solver import Simulation

app = typer.Typer()

_OPTIONS_SHOWN = 8
_MAX_THREADS = 256
_MAX_BARS = 24
_BAR_LENGTH = 40
_STEPS = (5, 10, 20, 25, 50, 100)
# The weaker players think in plain Python, a game at a time.
_USUAL_GAMES = {"easy": 1000, "good": 1000, "perfect": 100_000}

ThreadsOption = Annotated[
    int | None, typer.Option(min=1, max=_MAX_THREADS, metavar="N", help=HELP("cli.solve.threads"))
]


@app.command(help=HELP("cli.solve.about"))
def solve(
    fresh: Annotated[bool, typer.Option("--fresh", help=HELP("cli.solve.fresh"))] = False,
    threads: ThreadsOption = None,
    ruleset: RulesOption = "classic",
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Solve a ruleset and print its mean."""
    from yatzy.solver import cached_table, value_table

    rules, words = Rules.parse(ruleset).for_player(), words_for(lang)
    cached = None if fresh else cached_table(rules)
    with showing_progress(words, "cli.solve.working") as progress:
        solved = cached or value_table(rules, fresh=fresh, progress=progress, threads=threads)
    facts = {"expected": solved.expected, "seconds": solved.seconds, "states": len(solved.values)}
    if as_json:
        flags = {"cached": bool(cached), "approximate": not is_exact(rules)}
        print_json({"rules": str(rules), **facts, **flags})
        return
    print(words.ruleset(rules))
    print(
        words("cli.solve.expected" if is_exact(rules) else "cli.solve.expected_of_coach", **facts)
    )
    print(words("cli.solve.cached" if cached else "cli.solve.solved", **facts))
    _print_closeness(rules, words)


@app.command(help=HELP("cli.advise.about"))
def advise(
    dice: DiceArgument,
    rolls_left: Annotated[int, typer.Option(metavar="N", help=HELP("cli.advise.rolls_left"))],
    open_boxes: Annotated[
        str | None, typer.Option("--open", metavar="BOX,BOX", help=HELP("cli.advise.open"))
    ] = None,
    upper: Annotated[int, typer.Option(metavar="N", help=HELP("cli.advise.upper"))] = 0,
    target: Annotated[int | None, typer.Option(metavar="N", help=HELP("cli.advise.target"))] = None,
    locked: Annotated[str, typer.Option(metavar="DICE", help=HELP("cli.advise.locked"))] = "",
    yahtzee_box: Annotated[
        int | None, typer.Option(metavar="0|50", help=HELP("cli.advise.yahtzee_box"))
    ] = None,
    show_all: Annotated[bool, typer.Option("--all", help=HELP("cli.advise.all"))] = False,
    ruleset: RulesOption = "classic",
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the best moves in a position."""
    from yatzy.coach import Coach
    from yatzy.coach.results import Move
    from yatzy.coach.wording import move_text

    rules, words = Rules.parse(ruleset).for_player(), words_for(lang)
    roll = parse_dice(" ".join(dice))
    open_ids = rules.box_ids if open_boxes is None else read_boxes(open_boxes, rules)
    with showing_progress(words, "cli.solve.working") as progress:
        advice = Coach(rules, progress=progress).advise(
            roll,
            rolls_left,
            open_ids,
            upper,
            locked=parse_dice(locked),
            yahtzee_box=yahtzee_box,
            target=target,
        )
    if as_json:
        print_json({"rules": str(rules), **advice.as_json()})
        return
    shown = advice.options if show_all else advice.options[:_OPTIONS_SHOWN]
    points = {box: award.points for box, award in awards(rules, open_ids, roll).items()}
    saved = rolls_saved(rules, len(set(open_ids)), rolls_left)
    moves = {
        each: move_text(
            Move(each.keep or (), each.box),
            rules,
            words,
            points.get(each.box or ""),
            roll,
            saved=saved,
        )
        for each in shown
    }
    console().print(_options_grid(advice, moves, target, words))
    if hidden := len(advice.options) - len(shown):
        print(words("cli.advise.more", count=hidden))
    if advice.approximate:
        _print_closeness(rules, words)


@app.command(help=HELP("cli.simulate.about"))
def simulate(
    games: Annotated[int | None, typer.Option(metavar="N", help=HELP("cli.simulate.games"))] = None,
    player: Annotated[
        Level, typer.Option(metavar="|".join(LEVELS), help=HELP("cli.simulate.player"))
    ] = "perfect",
    seed: Annotated[int, typer.Option(metavar="S", help=HELP("cli.simulate.seed"))] = 0,
    threads: ThreadsOption = None,
    ruleset: RulesOption = "classic",
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play many games and print how they went."""
    from yatzy.solver import simulation, value_table

    rules, words = Rules.parse(ruleset).for_player(), words_for(lang)
    games = _USUAL_GAMES[player] if games is None else games
    check_games(games, seed)
    with showing_progress(words, "cli.solve.working") as progress:
        expected = value_table(rules, progress=progress, threads=threads).expected
    with showing_progress(words, "cli.simulate.working") as progress:
        if player == "perfect":
            played = simulation.simulate(rules, games, seed, progress=progress, threads=threads)
        else:
            played = _played_by(player, rules, games, seed, progress)
    facts = {
        "player": player,
        "games": games,
        "seed": seed,
        "expected": expected,
        "mean": played.mean,
        "sd": played.sd,
        "median": played.percentile(0.5),
        "games_per_second": played.games_per_second,
    }
    totals = {total: count for total, count in enumerate(played.counts.tolist()) if count}
    if as_json:
        more = {"approximate": not is_exact(rules), "histogram": totals}
        print_json({"rules": str(rules), **facts, **more})
        return
    key = "cli.simulate.result" if player == "perfect" else "cli.simulate.result_of"
    result = words(key, count=games, name=words(f"computer.{player}"), **facts)
    print(words.ruleset(rules), result, "", sep="\n")
    console().print(_histogram(totals, played.percentile(0.001), played.percentile(0.999), words))
    print("", words("cli.simulate.speed", **facts), sep="\n")
    _print_closeness(rules, words)


def _print_closeness(rules: Rules, words: Words) -> None:
    from yatzy.coach.wording import closeness

    if text := closeness(rules, words):
        console().print(text)


def _played_by(
    level: Level, rules: Rules, games: int, seed: int, progress: Progress
) -> "Simulation":
    import numpy as np

    from yatzy.coach.comparing import compare
    from yatzy.solver import Simulation

    began = perf_counter()
    (player,) = compare([level], games, seed, rules=rules, progress=progress)
    return Simulation(np.bincount(player.totals), perf_counter() - began)


def read_boxes(text: str, rules: Rules) -> list[str]:
    """The ids in a list of boxes, each given by its id or as a scorecard may spell it."""
    names = filter(None, map(str.strip, text.split(",")))
    return [_box_id(name, rules) for name in names]


def _box_id(name: str, rules: Rules) -> str:
    from yatzy.records.labels import box_named

    box_id = box_named(name) or name
    return box_id if box_id in rules.box_ids else rules.box(name).id


def _options_grid(
    advice: "Advice", moves: "dict[Option, str]", target: int | None, words: Words
) -> Table:
    grid = Table(words("cli.advise.choice"), box=None, pad_edge=False, header_style="dim")
    grid.add_column(words("cli.advise.value"), justify="right")
    last = words("cli.advise.cost") if target is None else words("cli.advise.chance", target=target)
    grid.add_column(last, justify="right")
    for option, move in moves.items():
        best = option is advice.options[0]
        if option.chance is not None:
            measure = words("cli.advise.percent", value=100 * option.chance)
        else:
            measure = "" if best else words.number(advice.value - option.value, ".2f")
        cells = move, words.number(option.value, ".2f"), measure
        grid.add_row(*cells, style="bold" if best else None)
    return grid


def _histogram(totals: Mapping[int, int], low: int, high: int, words: Words) -> Table:
    """Games by total, from `low` to `high`. The first and last bars take in what lies beyond."""
    step = next((step for step in _STEPS if high - low < step * _MAX_BARS), _STEPS[-1])
    first, last = low // step, high // step
    bars: Counter[int] = Counter()
    for total, games in totals.items():
        bars[min(max(total // step, first), last)] += games
    block = "█" if can_show("█") else "#"
    grid = Table(box=None, show_header=False, pad_edge=False)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(no_wrap=True, overflow="crop")
    for bar in range(first, last + 1):
        start = min(totals) if bar == first else bar * step
        end = max(totals) if bar == last else (bar + 1) * step - 1
        grid.add_row(
            f"{start}-{end}",
            words("cli.simulate.share", value=100 * bars[bar] / bars.total()),
            block * round(_BAR_LENGTH * bars[bar] / max(bars.values())),
        )
    return grid
