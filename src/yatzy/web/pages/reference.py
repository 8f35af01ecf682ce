"""Tonight's sheet, the rule book and the referee: on their own, or within a table."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Response

from yatzy import referee
from yatzy.engine import PRESETS, InvalidInput, Rules
from yatzy.web.rendering import page
from yatzy.web.site import AVisit

router = APIRouter()


def _rules_in_force(visit: AVisit, rules: str = "") -> Rules:
    table_id = visit.request.path_params.get("table_id")
    return visit.site.tables.get(table_id).rules if table_id else Rules.parse(rules)


RulesInForce = Annotated[Rules, Depends(_rules_in_force)]


@router.get("/sheet")
@router.get("/t/{table_id}/sheet")
def sheet(visit: AVisit, rules: RulesInForce) -> Response:
    return page(visit, "sheet.html", rules=rules, sheet=referee.sheet(rules, visit.words.language))


@router.get("/rules")
@router.get("/t/{table_id}/rules")
def rule_book(visit: AVisit, rules: RulesInForce) -> Response:
    book = referee.rule_book(rules, visit.words.language)
    return page(visit, "rule_book.html", rules=rules, book=book, bases=tuple(PRESETS))


@router.get("/referee")
@router.get("/t/{table_id}/referee")
def ask_referee(
    visit: AVisit, rules: RulesInForce, afterwards: BackgroundTasks, q: str = "", topic: str = ""
) -> Response:
    # The referee gets ready while the first question is being typed.
    afterwards.add_task(referee.warm_up)
    language, ruling, error = visit.words.language, None, None
    try:
        if topic:
            ruling = referee.ruling_on(topic, rules, language)
        elif q.strip():
            ruling = referee.ask(q, rules, language)
    except InvalidInput as refusal:
        error = refusal
    return page(
        visit,
        "referee.html",
        status=422 if error else 200,
        rules=rules,
        question=q,
        ruling=ruling,
        error=error,
        disputes=[
            (topic, referee.topic_question(topic, rules, language)) for topic in referee.DISPUTES
        ],
    )
