"""Tonight's sheet and the rule book: on their own, or within a table."""

from urllib.parse import quote

from fastapi import Response

from yatzy import referee
from yatzy.tables.evening import is_untouched
from yatzy.web.rendering import page
from yatzy.web.routing import AVisit, Router, RulesInForce, TableIfAny

router = Router()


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
