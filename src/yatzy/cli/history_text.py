"""The history for the terminal, and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from rich.table import Table

from yatzy.cli.common import console
from yatzy.engine import Rules
from yatzy.history import occasions
from yatzy.history.periods import Period
from yatzy.history.queries import History
from yatzy.i18n import Words
from yatzy.records.model import local
from yatzy.store.history import PastGame, Score
from yatzy.store.people import Person
from yatzy.store.statistics import Duel, Figures

_ID_SHOWN = 8


@dataclass(frozen=True)
class Standings:
    """`duels` is None unless one player was asked for."""

    rules: Rules
    players: list[tuple[Person, Figures]]
    duels: list[Duel] | None = None


def all_standings(
    history: History, rules: Rules | None, who: Person | None, period: Period
) -> list[Standings]:
    """The standings under each ruleset played, or just those asked for."""
    found = []
    for each in [rules] if rules else map(Rules.parse, history.rulesets()):
        if who is None:
            found.append(Standings(each, history.standings(each, period)))
        elif (career := history.career(who, each, period=period)).figures:
            found.append(Standings(each, [(who, career.figures)], career.duels))
    return [standings for standings in found if standings.players]


def history_json(games: Sequence[PastGame], standings: Sequence[Standings]) -> dict[str, Any]:
    """What `yatzy history --json` prints."""
    return {
        "games": [_game_json(game) for game in games],
        "standings": [_standings_json(each) for each in standings],
    }


def print_games(games: Sequence[PastGame], words: Words) -> None:
    """One line for each game."""
    table = Table(box=None, show_header=False, pad_edge=False)
    table.add_column(no_wrap=True, style="dim")
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold", max_width=24)
    table.add_column(overflow="fold")
    for game in games:
        scores = ", ".join(_score_text(score, words) for score in game.ranked)
        day = local(game.finished).date().isoformat()
        rules = words.ruleset(game.rules) if isinstance(game.rules, str) else str(game.rules)
        table.add_row(game.id[:_ID_SHOWN], day, rules, scores)
    console().print(table)


def print_standings(standings: Standings, words: Words) -> None:
    """One line for each player."""
    table = Table(box=None, pad_edge=False)
    table.add_column(words("start.player"), overflow="fold")
    for key in ("games", "wins", "mean", "best", "bonus", "yatzys"):
        table.add_column(words(f"history.figure.{key}"), justify="right", no_wrap=True)
    for who, figures in standings.players:
        table.add_row(
            who.name,
            words.number(figures.games),
            f"{figures.wins}/{figures.contests}" if figures.contests else "–",
            words.number(figures.mean, ".1f"),
            str(figures.best),
            words.percent(figures.bonus_rate),
            words.number(figures.yatzys),
        )
    out = console()
    out.print(f"\n{words.ruleset(standings.rules)}", style="bold")
    out.print(table)
    for duel in standings.duels or ():
        out.print(words("cli.history.duel", name=duel.opponent.name, **vars(duel)))


def print_occasion(standings: occasions.Standings, words: Words) -> None:
    """A named event's standings."""
    table, figures = Table(box=None, pad_edge=False), ("games", "wins", "points", "best")
    table.add_column(words("start.player"), overflow="fold")
    for key in figures:
        table.add_column(words(f"history.figure.{key}"), justify="right", no_wrap=True)
    for place, tally in standings.rows:
        numbers = (words.number(getattr(tally, key)) for key in figures)
        table.add_row(f"{place}. {tally.who.name}", *numbers)
    console().print(f"\n{standings.occasion.name}", style="bold")
    console().print(table)


def occasion_json(standings: occasions.Standings) -> dict[str, Any]:
    """A named event's standings."""
    players = [
        {"place": place, "name": tally.who.name, "person": tally.who.id}
        | {key: getattr(tally, key) for key in ("games", "wins", "points", "best")}
        for place, tally in standings.rows
    ]
    return {"name": standings.occasion.name, "by": standings.by, "players": players}


def _score_text(score: Score, words: Words) -> str:
    left = "" if score.place else f" ({words('history.left')})"
    extra = f" ({words('rule.extra-roll').lower()})" if score.who.extra_roll else ""
    return f"{score.who.name} {score.total}{extra}{left}"


def _game_json(game: PastGame) -> dict[str, Any]:
    return {
        "id": game.id,
        "finished": game.finished.isoformat(),
        "rules": str(game.rules),
        "mode": game.mode,
        "event": game.occasion,
        "players": [
            {
                "name": score.who.name,
                "total": score.total,
                "place": score.place,
                "person": score.who.person,
                "computer": score.who.computer,
                "extra_roll": score.who.extra_roll,
            }
            for score in game.scores
        ],
    }


def _standings_json(standings: Standings) -> dict[str, Any]:
    players = [
        {"name": who.name, "person": who.id, **asdict(figures)}
        for who, figures in standings.players
    ]
    fields = {"rules": str(standings.rules), "players": players}
    if standings.duels is None:
        return fields
    duels = [{**vars(duel), "opponent": duel.opponent.name} for duel in standings.duels]
    return {**fields, "head_to_head": duels}
