"""`yatzy history`, `event` and `review`: looking at the games that were played."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from yatzy.cli.common import HELP, JsonOption, LangOption, open_history, words_for
from yatzy.cli.output import print_json
from yatzy.engine import IllegalMove, InvalidInput, Rules

if TYPE_CHECKING:
    from yatzy.records.model import GameRecord

app = typer.Typer()

_GAMES_SHOWN = 20


@app.command(help=HELP("cli.history.about"))
def history(
    ruleset: Annotated[
        str | None, typer.Option("--rules", metavar="RULESET", help=HELP("cli.history.rules"))
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help=HELP("cli.history.player"))
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help=HELP("cli.history.limit"))
    ] = None,
    first: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help=HELP("cli.history.from"))
    ] = None,
    last: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help=HELP("cli.history.to"))
    ] = None,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """List finished games and the standings."""
    from yatzy.cli import history_text
    from yatzy.history.queries import finished_games
    from yatzy.store.people import person_named
    from yatzy.store.periods import Period

    rules, words = None if ruleset is None else Rules.parse(ruleset), words_for(lang)
    shown, period = limit or _GAMES_SHOWN, Period.parse(first, last)
    with open_history() as past:
        database = past.database
        who = None if player is None else database.read(person_named, player)
        if player is not None and who is None:
            raise InvalidInput("no_person_named", name=player)
        games = finished_games(
            database, limit if as_json else shown + 1, rules=rules, who=who, period=period
        )
        standings = history_text.all_standings(database, rules, who, period)
    if as_json:
        return print_json(history_text.history_json(games, standings))
    if not games:
        return print(words("cli.history.empty"))
    history_text.print_games(games[:shown], words)
    if len(games) > shown:
        print(words("cli.history.more"))
    for each in standings:
        history_text.print_standings(each, words)
    return None


@app.command(help=HELP("cli.event.about"))
def event(
    name: Annotated[str | None, typer.Argument(help=HELP("cli.event.name"))] = None,
    by: Annotated[Literal["wins", "points"], typer.Option(help=HELP("cli.event.by"))] = "wins",
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the standings of every named event, or of one."""
    from yatzy.cli import history_text
    from yatzy.store import occasions

    words = words_for(lang)
    with open_history() as past:
        keys = [each.id for each in past.database.read(occasions.listed, -1)]
        wanted = keys if name is None else [occasions.occasion_id(name)]
        found = [past.database.read(occasions.standings, key, by) for key in wanted]
    if as_json:
        return print_json({"events": list(map(history_text.occasion_json, found))})
    if not found:
        return print(words("cli.event.none"))
    for standings in found:
        history_text.print_occasion(standings, words)
    return None


@app.command(help=HELP("cli.review.about"))
def review(
    game: Annotated[str | None, typer.Argument(help=HELP("cli.review.game"))] = None,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show luck and choices in a finished game."""
    words, record = words_for(lang), _game_to_review(game)
    if not record.game.is_over:
        raise IllegalMove("not_finished")

    from yatzy.cli import review_text
    from yatzy.cli.output import showing_progress
    from yatzy.coach.jobs import solve
    from yatzy.coach.review import review as review_of

    with showing_progress(words, "cli.solve.working") as progress:
        solve(record.game.rules, fresh=False, progress=progress)
    reviewed, names = review_of(record.game), [who.name for who in record.players]
    if as_json:
        return print_json({"id": record.id, **review_text.review_json(reviewed, names, words)})
    return review_text.print_review(reviewed, names, words)


def _game_to_review(typed: str | None) -> "GameRecord":
    """Of several games in a file, the one that was finished last."""
    from yatzy.cli.files import read_file
    from yatzy.history.queries import find_record
    from yatzy.records.limits import MAX_RECORD_BYTES
    from yatzy.records.reading import read_games

    if typed is None or not _is_a_path(typed):
        with open_history() as past:
            return find_record(past, typed)
    found = read_games(read_file(Path(typed), MAX_RECORD_BYTES))
    finished = {record.finished: record for record in found.records if record.finished}
    if not finished:
        raise IllegalMove("no_boxes" if found.totals else "not_finished")
    return finished[max(finished)]


def _is_a_path(typed: str) -> bool:
    """An id has no dot or slash."""
    with suppress(OSError):
        return typed == "-" or any(mark in typed for mark in "./\\") or Path(typed).is_file()
    return False
