"""Asking the referee a file of labelled questions. docs/referee.md describes the file."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from yatzy.engine import Game, Roll, Rules
from yatzy.engine.events import Scored
from yatzy.i18n.catalogue import catalogue
from yatzy.referee import Ruling, ask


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
