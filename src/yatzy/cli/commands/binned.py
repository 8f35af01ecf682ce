"""`yatzy bin`: the games that were deleted, abandoned or replaced."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from yatzy.cli.common import HELP, JsonOption, LangOption, open_history, words_for
from yatzy.cli.output import console, print_json
from yatzy.engine import InvalidInput
from yatzy.i18n import Words

if TYPE_CHECKING:
    from yatzy.store.binning import Binned
    from yatzy.store.loading import Summary

app = typer.Typer()


@app.command("bin", help=HELP("cli.bin.about"))
def bin_(
    action: Annotated[
        Literal["restore", "empty"] | None, typer.Argument(help=HELP("cli.bin.action"))
    ] = None,
    game: Annotated[str | None, typer.Argument(help=HELP("cli.bin.game"))] = None,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the games in the bin, bring one back, or empty it."""
    words = words_for(lang)
    if action is None:
        return _list(words, as_json)
    if action == "restore" and game is None:
        raise InvalidInput("which_to_restore")

    from yatzy.cli.link import ServerLink

    with ServerLink(words, command="bin") as link:
        # An argument that is not valid text could not be sent.
        query = {} if game is None else {"game": game.encode(errors="replace").decode()}
        answer = link.request("POST", f"/api/history/bin/{action}", params=query).json()
    if as_json:
        return print_json(answer)
    if action == "empty":
        return print(words("cli.bin.emptied", count=answer["emptied"]))
    return print(words("bin.restored"), *[words("cli.bin.swapped")] * bool(answer["binned"]))


def _list(words: Words, as_json: bool) -> None:
    from rich.table import Table

    from yatzy.cli.history_text import ID_SHOWN
    from yatzy.history.queries import in_bin
    from yatzy.i18n import printable
    from yatzy.records.model import local

    with open_history() as past:
        found = in_bin(past.database)
    games = [_as_json(*each) for each in found]
    if as_json:
        return print_json({"games": games})
    if not games:
        return print(words("bin.is_empty"))
    table = Table(box=None, show_header=False, pad_edge=False)
    for wraps in (False, False, True, True):
        table.add_column(no_wrap=not wraps, overflow="fold")
    for (binned, _), game in zip(found, games, strict=True):
        players = (
            " ".join(str(v) for v in who.values() if v is not None) for who in game["players"]
        )
        reason = words(f"bin.reason.{binned.reason}", day=local(binned.binned))
        table.add_row(binned.id[:ID_SHOWN], game["date"], printable(", ".join(players)), reason)
    console().print(table)
    return print(words("cli.bin.how"))


def _as_json(binned: "Binned", game: "Summary") -> dict[str, Any]:
    from yatzy.records.model import day_of

    time, seats = game.finished or game.started, zip(game.players, game.totals, strict=True)
    return {
        "id": binned.id,
        "reason": binned.reason,
        "binned": binned.binned.isoformat(),
        "until": binned.until.isoformat(),
        "date": time and day_of(time).isoformat(),
        "rules": game.rules and str(game.rules),
        "players": [{"name": name, "total": total} for name, total in seats],
    }
