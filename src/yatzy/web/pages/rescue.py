"""The backups, and the rescue of a damaged database."""

import asyncio
from typing import Annotated

from fastapi import Form, Response

from yatzy.i18n import printable
from yatzy.store.backup_files import all_backups, dated_backups
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import AVisit, Router
from yatzy.web.site import Visit

router = Router()

_PATIENCE_SECONDS = 1.5


def rescue_page(visit: Visit, *, shows_report: bool = False, met_damage: bool = False) -> Response:
    """It needs no database. With `met_damage`, it stands in for a page that failed on damage."""
    site = visit.site
    keeper, home = site.safekeeping, site.database.path.parent
    problem = keeper.problem
    is_damage = problem is not None and problem.code == "data_damaged"
    return page(
        visit,
        "history/rescue.html",
        status=503 if met_damage else 200,
        is_damaged=met_damage or is_damage or site.database.is_damaged,
        is_closed=site.database.is_damaged,
        is_rescuing=keeper.is_rescuing,
        damaged=0 if site.database.is_damaged else len(site.loader.damaged()),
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
    rescuing = visit.site.safekeeping.begin_rescue(everything=everything)
    await asyncio.wait([rescuing], timeout=_PATIENCE_SECONDS)
    return redirect("/history/backups?rescued=1")


@router.post("/api/history/rescue")
async def rescue_for_terminal(visit: AVisit, everything: bool = False) -> dict[str, object]:
    """What `yatzy rescue` calls. It answers when the rescue is done."""
    keeper = visit.site.safekeeping
    await asyncio.shield(keeper.begin_rescue(everything=everything))
    if (report := keeper.report) is None:
        raise keeper.problem or RuntimeError("the rescue gave no report")
    return {
        **{name: getattr(report, name) for name in ("from_file", "from_backups", "lost", "unsure")},
        "old_file": str(report.old_file),
        "notes": [printable(visit.words.note(note)) for note in report.notes],
    }
