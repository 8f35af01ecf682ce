"""The backups, and the rescue of a damaged database."""

import asyncio
from typing import Annotated

from fastapi import Form, Response

from yatzy.i18n import printable
from yatzy.web.rendering import redirect
from yatzy.web.routing import AVisit, Router
from yatzy.web.views.rescue import rescue_page

router = Router()

_PATIENCE_SECONDS = 1.5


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
