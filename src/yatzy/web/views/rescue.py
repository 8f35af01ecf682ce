"""The page that offers the rescue. It needs no database, so it also stands in for other pages."""

from fastapi import Response

from yatzy.store.backup_files import all_backups, dated_backups
from yatzy.web.rendering import page
from yatzy.web.site import Visit


def rescue_page(visit: Visit, *, shows_report: bool = False, met_damage: bool = False) -> Response:
    """With `met_damage`, it is the answer to a request that failed on damaged data."""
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
