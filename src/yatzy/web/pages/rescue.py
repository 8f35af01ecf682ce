"""The backups, and the rescue of a damaged database."""

import asyncio
from typing import Annotated

from fastapi import Form, Response

from yatzy.history.queries import decline_offer, games_on_offer
from yatzy.i18n import printable
from yatzy.store.backup_files import all_backups, dated_backups
from yatzy.store.errors import StorageError
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import ADatabase, AVisit, Router
from yatzy.web.site import Visit

router = Router()

_PATIENCE_SECONDS = 1.5


def rescue_page(visit: Visit, *, shows_report: bool = False, met_damage: bool = False) -> Response:
    """It needs no database. With `met_damage`, it stands in for a page that failed on damage."""
    site = visit.site
    keeper, home = site.backups, site.database.path.parent
    problem = keeper.problem
    is_damage = problem is not None and problem.code == "data_damaged"
    damaged = offered = 0
    # Where it stands in for another page it runs on the event loop, and must not wait for the disk.
    if not (met_damage or site.database.is_damaged):
        try:
            damaged, offered = len(site.loader.damaged()), games_on_offer(site.database)
        except StorageError:
            is_damage = True
    return page(
        visit,
        "history/rescue.html",
        status=503 if met_damage else 200,
        is_damaged=met_damage or is_damage or site.database.is_damaged,
        is_closed=site.database.is_damaged,
        is_rescuing=keeper.is_rescuing,
        damaged=damaged,
        offered=offered,
        report=keeper.report if shows_report or keeper.is_rescuing else None,
        problem=None if is_damage else problem,
        backups=dated_backups(home),
        has_backups=bool(all_backups(home)),
    )


@router.get("/history/backups")
def backups(visit: AVisit, rescued: bool = False) -> Response:
    """The backups and the offer of a rescue, or how the rescue is going."""
    return rescue_page(visit, shows_report=rescued)


@router.post("/history/backups")
async def begin_rescue(visit: AVisit, everything: Annotated[bool, Form()] = False) -> Response:
    """Begin the rescue, and go to its progress or its report."""
    rescuing = visit.site.backups.begin_rescue(everything=everything)
    await asyncio.wait([rescuing], timeout=_PATIENCE_SECONDS)
    return redirect("/history/backups?rescued=1")


@router.post("/history/backups/decline")
def decline(database: ADatabase) -> Response:
    """Go on without the games of a database that went missing."""
    database.rewrite(decline_offer)
    return redirect("/")


@router.post("/api/history/rescue")
async def rescue_for_terminal(visit: AVisit, everything: bool = False) -> dict[str, object]:
    """What `yatzy rescue` calls. It answers when the rescue is done."""
    keeper = visit.site.backups
    await asyncio.shield(keeper.begin_rescue(everything=everything))
    if (report := keeper.report) is None:
        raise keeper.problem or RuntimeError("the rescue gave no report")
    return {
        **{name: getattr(report, name) for name in ("from_file", "from_backups", "lost", "unsure")},
        "old_file": str(report.old_file),
        "notes": [printable(visit.words.note(note)) for note in report.notes],
    }
