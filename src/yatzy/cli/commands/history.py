"""`yatzy history`, `event`, `export`, `import`, `rescue` and `review`: the games played."""

import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from yatzy.cli.common import HELP, JsonOption, LangOption, print_json, words_for
from yatzy.engine import IllegalMove, InvalidInput, Rules
from yatzy.home import data_home
from yatzy.i18n import printable

if TYPE_CHECKING:
    from yatzy.history.queries import History
    from yatzy.records.model import GameRecord
    from yatzy.store.summaries import Summary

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
    from yatzy.history.periods import Period

    rules, words = None if ruleset is None else Rules.parse(ruleset), words_for(lang)
    shown, period = limit or _GAMES_SHOWN, Period.parse(first, last)
    with _history() as past:
        who = None if player is None else past.named(player)
        if player is not None and who is None:
            raise InvalidInput("no_person_named", name=player)
        games = past.finished(limit if as_json else shown + 1, rules=rules, who=who, period=period)
        standings = history_text.all_standings(past, rules, who, period)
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
    """List the named events, show one, or put games in it."""
    from yatzy.cli import history_text
    from yatzy.history import occasions
    from yatzy.store.occasions import occasion_id

    words = words_for(lang)
    with _history() as past:
        keys = [each.id for each in past.occasions(-1)]
        wanted = keys if name is None else [occasion_id(name)]
        found = [occasions.standings(past.database, key, by) for key in wanted]
    if as_json:
        return print_json({"events": list(map(history_text.occasion_json, found))})
    for standings in found:
        history_text.print_occasion(standings, words)
    return None if found else print(words("cli.event.none"))


@app.command(help=HELP("cli.export.about"))
def export(
    game: Annotated[str | None, typer.Argument(help=HELP("cli.export.game"))] = None,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", show_default=False, help=HELP("cli.export.output")
        ),
    ] = Path("-"),
    as_csv: Annotated[bool, typer.Option("--csv", help=HELP("cli.export.csv"))] = False,
    as_json: Annotated[bool, typer.Option("--json", help=HELP("cli.export.json"))] = False,
    results: Annotated[bool, typer.Option("--results", help=HELP("cli.export.results"))] = False,
    lang: LangOption = None,
) -> None:
    """Write games to a file or to standard output."""
    from yatzy.cli.files import STANDARD_STREAM, write_file
    from yatzy.history import exporting
    from yatzy.history.results_sheet import results_csv, results_xlsx
    from yatzy.records.json_record import record_pieces
    from yatzy.records.model import local
    from yatzy.records.pad_export import write_pad_csv, write_pad_xlsx

    words = words_for(lang)
    _check_output(output)

    def say(key: str, **details: object) -> None:
        print(printable(words(f"cli.export.{key}", **details)), file=sys.stderr)

    def warn(lost: "Summary") -> None:
        if lost.players and lost.started:
            say("left_out", id=lost.id, names=lost.players, day=local(lost.started))
        else:
            say("left_out_nameless", id=lost.id)

    with _history() as past:
        pieces: Iterable[bytes]
        if results:
            if game is not None or as_json:
                raise InvalidInput("results_alone")
            is_book = output.suffix.lower() == ".xlsx" and not as_csv
            pieces = [(results_xlsx if is_book else results_csv)(past.finished()[::-1], words)]
        elif as_csv or (output.suffix.lower() == ".csv" and not as_json):
            pieces = [write_pad_csv(past.find(game), words.language)]
        elif output.suffix.lower() == ".xlsx" and not as_json:
            pieces = [write_pad_xlsx(past.find(game), words.language)]
        elif game is None:
            pieces = exporting.export(past, warn)
        else:
            pieces = record_pieces([past.find_packed(game)])
        kept, is_empty = write_file(output, pieces), not past.begun()
    if past.damaged:
        say("try_rescue")
    if output != STANDARD_STREAM:
        say("saved_empty" if is_empty else "saved", path=output, home=data_home())
    if kept:
        say("kept", path=kept)


@app.command(help=HELP("cli.rescue.about"))
def rescue(
    everything: Annotated[bool, typer.Option("--all", help=HELP("cli.rescue.all"))] = False,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rebuild a damaged database from what can be read and from the backups."""
    from yatzy.cli.link import ServerLink

    with ServerLink(words_for(lang), command="rescue") as link:
        query = {"everything": everything}
        report = link.request("POST", "/api/history/rescue", params=query, timeout=None).json()
    return print_json(report) if as_json else print(*report["notes"], sep="\n")


@app.command("import", help=HELP("cli.import.about"))
def import_(
    file: Annotated[Path, typer.Argument(help=HELP("cli.import.file"))],
    ruleset: Annotated[
        str | None, typer.Option("--rules", metavar="RULESET", help=HELP("cli.import.rules"))
    ] = None,
    day: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help=HELP("cli.import.date"))
    ] = None,
    skip_conflicts: Annotated[
        bool, typer.Option("--skip-conflicts", help=HELP("cli.import.skip_conflicts"))
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help=HELP("cli.import.dry_run"))] = False,
    replace: Annotated[bool, typer.Option("--replace", help=HELP("cli.import.replace"))] = False,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help=HELP("cli.import.date_order"))
    ] = None,
    blanks: Annotated[
        Literal["struck", "left"] | None, typer.Option(help=HELP("cli.import.blanks"))
    ] = None,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add the games in a file to the history."""
    from yatzy.cli.files import read_file
    from yatzy.cli.importing import print_report, send_file
    from yatzy.records.dates import parse_day
    from yatzy.records.reading import MAX_RECORD_BYTES

    words = words_for(lang)
    query = {
        "rules": "" if ruleset is None else str(Rules.parse(ruleset)),
        "date": "" if day is None else parse_day(day, words.language).isoformat(),
        "skip_conflicts": skip_conflicts,
        "dry_run": dry_run,
        "replace": replace,
        "date_order": date_order,
        "blanks": blanks,
    }
    given = {name: value for name, value in query.items() if value}
    report = send_file(read_file(file, MAX_RECORD_BYTES), given, words)
    return print_json(report) if as_json else print_report(report, words)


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
    from yatzy.cli.progress import showing_progress
    from yatzy.coach.jobs import solve
    from yatzy.coach.review import review as review_of

    with showing_progress(words, "cli.solve.working") as progress:
        solve(record.game.rules, fresh=False, progress=progress)
    reviewed, names = review_of(record.game), [who.name for who in record.players]
    if as_json:
        return print_json({"id": record.id, **review_text.review_json(reviewed, names, words)})
    return review_text.print_review(reviewed, names, words)


def _history() -> AbstractContextManager["History"]:
    from yatzy.history.queries import history_in

    home = data_home()
    # It would pass for an empty history, and an export of that could replace a real backup.
    if os.path.isfile(home):  # noqa: PTH113 - Path.is_file can raise
        raise InvalidInput("data_not_a_folder", path=home)
    return history_in(home)


def _check_output(output: Path) -> None:
    from yatzy.store.database import FILE_NAME

    if output.suffix.lower() in (".xls", ".ods"):
        raise InvalidInput("export_not_xlsx")
    with suppress(OSError):
        if output.samefile(data_home() / FILE_NAME):
            raise InvalidInput("file_is_database", path=output)


def _game_to_review(typed: str | None) -> "GameRecord":
    """Of several games in a file, the one that was finished last."""
    from yatzy.cli.files import read_file
    from yatzy.records.reading import MAX_RECORD_BYTES, read_games

    if typed is None or not _is_a_path(typed):
        with _history() as past:
            return past.find(typed)
    records = read_games(read_file(Path(typed), MAX_RECORD_BYTES)).records
    finished = {record.finished: record for record in records if record.finished}
    if not finished:
        raise IllegalMove("not_finished")
    return finished[max(finished)]


def _is_a_path(typed: str) -> bool:
    """An id has no dot or slash."""
    with suppress(OSError):
        return typed == "-" or any(mark in typed for mark in "./\\") or Path(typed).is_file()
    return False
