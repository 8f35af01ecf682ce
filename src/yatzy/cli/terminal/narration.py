"""Telling what has happened at a table, whoever did it and wherever."""

from collections.abc import Iterator

from rich.text import Text

from yatzy.cli.terminal.pad import SEAT_COLOURS
from yatzy.cli.terminal.screen import styled
from yatzy.engine import Game
from yatzy.engine.events import (
    Corrected,
    Event,
    Joined,
    Left,
    Returned,
    Rolled,
    Scored,
    Uncorrected,
    Undone,
)
from yatzy.i18n import Words
from yatzy.model import Table, game_at
from yatzy.tables.news import announcement, correction, last_entry


def before_computer_moves(table: Table) -> Game:
    """The game just after a person's last move, so that the computers' later moves are told."""
    game = game_at(table)
    events = list(game.events)
    while events and table.seats[events[-1].seat].who.computer:
        events.pop()
    return game.opening().replay(events)


def news(table: Table, told: Game, words: Words) -> Iterator[Text]:
    """A line for each event since `told`, which is an earlier state of the table's game."""
    for event in game_at(table).events[len(told.events) :]:
        if line := _sentence(event, table, told, words):
            style = SEAT_COLOURS[event.seat]
            yield styled(line, style if isinstance(event, Rolled) else f"bold {style}")
        told = told.apply(event)


def _sentence(event: Event, table: Table, before: Game, words: Words) -> str:
    """Empty for a person's roll, which is drawn instead, and for a hold, which its roll shows."""
    who = table.seats[event.seat].who
    match event:
        case Rolled(dice=dice, kept=kept) if who.computer:
            keep = sorted(dice[place] for place in kept)
            again = "rolled_all" if before.players[event.seat].turn.dice else "rolled"
            key = f"play.news.{'kept' if kept else again}"
            return words(key, name=who.name, keep=keep, dice=sorted(dice))
        case Scored():
            return last_entry(before.apply(event), table.names, words)
        case Corrected():
            return correction(before, event, who.name, words)
        case Undone() | Uncorrected():
            return announcement(before.apply(event), table.names, words)
        case Joined() | Left() | Returned():
            return words(f"play.news.{type(event).__name__.lower()}", name=who.name)
    return ""


def roll_off(table: Table, words: Words) -> Iterator[str]:
    """Round by round, what each player rolled to begin."""
    for number, rolls in enumerate(table.roll_off):
        faces = ", ".join(f"{table.names[seat]} {face}" for seat, face in rolls)
        yield words("play.roll_off.again" if number else "play.roll_off", faces=faces)
    if table.roll_off:
        yield words("table.begins", name=table.names[game_at(table).order[0]])
