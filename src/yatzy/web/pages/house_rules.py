"""Choosing house rules: before a table exists, or in its lobby."""

from collections.abc import Mapping
from urllib.parse import urlencode

from fastapi import Request, Response

from yatzy.coach import wording
from yatzy.engine import InvalidInput, Mode, Rules
from yatzy.tables.access import require_host
from yatzy.tables.lobby import SetRules
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import ATable, AVisit, Router
from yatzy.web.site import Visit
from yatzy.web.views.house_rules import RulesForm, rules_from_form

router = Router()

# The start page's fields, carried along so that nothing typed there is lost.
_CARRIED = ("name", "computer")


def _form_page(
    visit: Visit, fields: Mapping[str, str], usual: Rules, mode: Mode | None = None
) -> Response:
    error = None
    try:
        rules = rules_from_form(fields) if "base" in fields or "rules" in fields else usual
    except InvalidInput as refusal:
        rules, error = usual, refusal
    rules = rules.with_extra_roll(False)
    return page(
        visit,
        "house_rules.html",
        rules=rules,
        form=RulesForm(rules, visit.words, mode, fields),
        error=error,
        carried=_carried(visit),
        worth=_worth(visit, rules),
    )


def _carried(visit: Visit) -> list[tuple[str, str]]:
    return [field for field in visit.request.query_params.multi_items() if field[0] in _CARRIED]


def _worth(visit: Visit, rules: Rules) -> tuple[str, bool] | None:
    """What the rules do to a perfect player's mean, and whether that is still being worked out."""
    if rules.dice != Rules().dice or not rules.house_rules:
        return None
    coach = visit.site.coach
    for status in map(coach.preview, (rules, Rules(base=rules.base))):
        if status.state != "ready":
            return wording.status_text(status, visit.words), status.state == "thinking"
    return wording.worth_text(coach.worth(rules), visit.words), False


@router.get("/house-rules")
async def choose(visit: AVisit) -> Response:
    """The form, before there is a table."""
    return _form_page(visit, visit.request.query_params, Rules())


@router.get("/house-rules/done")
def chosen(visit: AVisit, then: str = "") -> Response:
    """Take the chosen rules to the start page or the sheet."""
    query = [("rules", str(rules_from_form(visit.request.query_params))), *_carried(visit)]
    return redirect(f"/{'sheet' if then == 'sheet' else ''}?{urlencode(query)}")


@router.get("/t/{table_id}/house-rules")
async def choose_for_table(table: ATable, visit: AVisit) -> Response:
    """The form, for the host of a table in its lobby."""
    if table.status != "lobby":
        # The back button leads here after the game has begun.
        return redirect(f"/t/{table.id}")
    require_host(table, visit.device)
    return _form_page(visit, visit.request.query_params, table.rules, table.mode)


@router.post("/t/{table_id}/house-rules/done")
async def chosen_for_table(table: ATable, request: Request, visit: AVisit) -> Response:
    """Give the table the chosen rules."""
    async with request.form() as form:
        rules = rules_from_form({name: str(value) for name, value in form.items()})
    command = SetRules.at(table, rules=str(rules))
    await visit.blocking(visit.site.tables.execute, table.id, visit.tap, command)
    return redirect(f"/t/{table.id}")
