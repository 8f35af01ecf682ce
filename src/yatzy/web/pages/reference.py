"""Tonight's sheet and the rule book: on their own, or within a table."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Response

from yatzy import referee
from yatzy.engine import Rules
from yatzy.store.model import Table
from yatzy.tables.evening import is_untouched
from yatzy.web.rendering import page
from yatzy.web.site import AVisit

router = APIRouter()


def _table_if_any(visit: AVisit) -> Table | None:
    table_id = visit.request.path_params.get("table_id")
    return visit.site.tables.get(table_id) if table_id else None


TableIfAny = Annotated[Table | None, Depends(_table_if_any)]


def _rules_in_force(table: TableIfAny, rules: str = "") -> Rules:
    return table.rules if table else Rules.parse(rules)


RulesInForce = Annotated[Rules, Depends(_rules_in_force)]


@router.get("/sheet")
@router.get("/t/{table_id}/sheet")
def sheet(visit: AVisit, table: TableIfAny, rules: RulesInForce) -> Response:
    """The rules in force, on one page."""
    link = visit.site.address(visit, f"/sheet?rules={quote(str(rules), safe='+=')}")
    favoured = table.names_with_extra_roll if table else ()
    tonight = referee.sheet(rules, visit.words.language, favoured)
    is_fixed = table is not None and table.status == "playing" and not is_untouched(table)
    return page(visit, "sheet.html", rules=rules, sheet=tonight, link=link, is_fixed=is_fixed)


@router.get("/rules")
@router.get("/t/{table_id}/rules")
def rule_book(visit: AVisit, rules: RulesInForce) -> Response:
    """The whole rule book for the rules in force."""
    book = referee.rule_book(rules, visit.words.language)
    return page(visit, "rule_book.html", rules=rules, book=book)
