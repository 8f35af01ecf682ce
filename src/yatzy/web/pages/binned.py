"""The bin: bringing a game back from it, and emptying it."""

from functools import partial
from typing import Annotated

from fastapi import Form, Response
from pydantic import AwareDatetime

from yatzy.history.queries import in_bin
from yatzy.store import binning
from yatzy.store.games import by_typed_id
from yatzy.store.loading import summary
from yatzy.web.pages.history import paged
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import ADatabase, AVisit, PageNumber, Router

router = Router()

_ON_A_PAGE = 10


@router.get("/history/bin")
def contents(visit: AVisit, database: ADatabase, number: PageNumber = 1) -> Response:
    """The games in the bin, a page at a time."""
    found = paged(partial(in_bin, database), number, _ON_A_PAGE)
    replaced = {one.id: database.read(binning.replacement, one.id) for one, _ in found.items}
    return page(visit, "history/bin.html", games=found, replaced=replaced, days=binning.KEPT.days)


@router.post("/history/bin/{game_id}/restore")
def restore(game_id: str, database: ADatabase) -> Response:
    """Bring a game back, and go to it."""
    # A second tap finds it back already.
    if database.read(binning.fate, game_id):
        database.rewrite(binning.restore, game_id)
    return redirect(f"/history/games/{game_id}?restored=1")


@router.get("/history/bin/empty")
def confirm_empty(visit: AVisit, database: ADatabase, game: str = "") -> Response:
    """Ask before one game, or all, are deleted for good."""
    found = [one for one in database.read(binning.listed) if game in ("", one.id)]
    if not found:
        return redirect("/history/bin")
    only = database.read(summary, found[0].id, or_binned=True) if len(found) == 1 else None
    return page(visit, "history/bin_empty.html", games=found, only=only, game=game)


@router.post("/history/bin/empty")
def empty(
    database: ADatabase, latest: Annotated[AwareDatetime, Form()], game: Annotated[str, Form()] = ""
) -> Response:
    """Delete for good the games that were asked about, and none that have been put there since."""
    asked = (one for one in database.read(binning.listed) if one.binned <= latest)
    database.rewrite(binning.empty, [one.id for one in asked if game in ("", one.id)])
    return redirect("/history/bin")


@router.post("/api/history/bin/restore")
def restore_for_terminal(game: str, database: ADatabase) -> dict[str, str | None]:
    """What `yatzy bin restore` calls."""
    game_id = database.read(by_typed_id, game, in_bin=True)
    return {"restored": game_id, "binned": database.rewrite(binning.restore, game_id)}


@router.post("/api/history/bin/empty")
def empty_for_terminal(database: ADatabase, game: str | None = None) -> dict[str, int]:
    """What `yatzy bin empty` calls."""
    ids = None if game is None else [database.read(by_typed_id, game, in_bin=True)]
    return {"emptied": database.rewrite(binning.empty, ids)}
