"""How well the referee does on a file of labelled questions, beside its targets.

    python -m benchmarks.referee tests/referee/held_out.jsonl

docs/referee.md describes the file. Only totals are printed, so that a held-out set stays unseen.
Times are CPU time.
"""

import argparse
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from yatzy.engine import Game, Roll, Rules
from yatzy.engine.events import Scored
from yatzy.i18n.catalogue import catalogue
from yatzy.referee import Ruling, ask, warm_up
from yatzy.referee.classifier import MODEL_FILE


@dataclass(frozen=True)
class Outcome:
    case: dict
    ruling: Ruling
    seconds: float


def game_for(rules: Rules, table: dict) -> Game:
    """A game of two as `table` describes it. The asker has seat 0."""
    mover = 0 if table.get("my_turn", True) else 1
    game = Game.new(rules, 2, first=mover)
    for box, points in table.get("filled", {}).items():
        game = game.replay(Scored(seat, box, points, 0, None) for seat in game.order)
    dice = tuple(table.get("dice") or ())
    players = [replace(p, turn=replace(p.turn, rolls_left=rules.rolls)) for p in game.players]
    rolls_left = table.get("rolls_left", rules.rolls - bool(dice))
    turn = replace(players[mover].turn, rolls_left=rolls_left, rolls=(Roll(dice),) * bool(dice))
    players[mover] = replace(players[mover], turn=turn)
    return replace(game, players=tuple(players))


def outcomes(path: Path) -> Iterator[Outcome]:
    for case in map(json.loads, filter(str.strip, path.read_text(encoding="utf-8").splitlines())):
        rules = Rules.parse(case.get("rules") or "classic")
        where = rules if case.get("table") is None else game_for(rules, case["table"])
        # Whoever asks has had a page or a prompt in that language, so its texts are loaded.
        catalogue(case["lang"])
        started = time.process_time()
        ruling = ask(case["question"], where, case["lang"], seats=[0])
        yield Outcome(case, ruling, time.process_time() - started)


def shares(results: list[Outcome]) -> dict[str, tuple[int, int]]:
    """Each figure as so many of so many."""
    topics = [(result.ruling.topic, result.case["topics"]) for result in results]
    replies = [(result.ruling.reply, result.case.get("reply")) for result in results]
    figures = {
        "right topic": [got in right for got, right in topics if right],
        "off-topic declined": [got is None for got, right in topics if not right],
        "wrong rulings": [got not in (None, *right) for got, right in topics],
        "right reply": [got == right for got, right in replies if right],
        "opposite reply": [got not in (None, right) for got, right in replies if right],
        "reply where none is due": [got is not None for got, right in replies if not right],
    }
    return {name: (sum(marks), len(marks)) for name, marks in figures.items()}


TARGETS = {
    "right topic": "at least 92%",
    "off-topic declined": "at least 95%",
    "wrong rulings": "at most 2%",
    "right reply": "at least 85%",
    "opposite reply": "under 1%",
    "model": "at most 3 MB",
    "ready in": "at most 0.3 s",
    "slowest answer": "at most 20 ms",
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the referee on labelled questions.")
    parser.add_argument("questions", type=Path, help="a JSON Lines file")
    path = parser.parse_args().questions
    started = time.process_time()
    warm_up()
    ready = time.process_time() - started
    results = list(outcomes(path))
    languages = sorted({result.case["lang"] for result in results})
    columns = [results, *([r for r in results if r.case["lang"] == name] for name in languages)]
    figures = list(map(shares, columns))
    show("", "all", *languages, target="target")
    for name in figures[0]:
        counts = (column[name] for column in figures)
        show(name, *(f"{n}/{of} {n / of:.1%}" if of else "none asked" for n, of in counts))
    times = [[result.seconds * 1000 for result in column] for column in columns]
    show("median answer", *(f"{median(column):.1f} ms" for column in times))
    show("slowest answer", *(f"{max(column):.1f} ms" for column in times))
    blank = [""] * len(languages)
    show("ready in", f"{ready:.2f} s", *blank)
    show("model", f"{len(MODEL_FILE.read_bytes()) / 1e6:.2f} MB", *blank)


def show(name: str, *cells: str, target: str = "") -> None:
    row = "".join(f"{cell:16}" for cell in cells)
    print(f"{name:25}{row}{TARGETS.get(name, target)}".rstrip())


if __name__ == "__main__":
    main()
