"""The coach away from a game: any position, the odds, practice, and what past games show."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from yatzy.coach import jobs
from yatzy.engine import Rules, YatzyError
from yatzy.model import Table
from yatzy.tables.access import Forbidden
from yatzy.web.rendering import page
from yatzy.web.routing import ATable, AVisit, Router
from yatzy.web.views.position import PositionForm

router = Router()


@router.get("/coach")
async def any_position(visit: AVisit, asked: Annotated[PositionForm, Query()]) -> Response:
    """Advice on whatever dice and pad are described."""
    rules = Rules.parse(asked.rules).for_player()
    roll, status = asked.read(rules), visit.site.coach.preview(rules)
    hint, error = None, None
    try:
        position, target = asked.position(rules), asked.points_needed()
        if len(roll.dice) == rules.dice and status.state == "ready":
            job = partial(
                jobs.hints.position_hint,
                rules,
                position,
                roll.dice,
                roll.rolls_left,
                roll.locked,
                target,
            )
            hint = await visit.site.coach.ask(rules, job, is_slow=target is not None)
    except YatzyError as refusal:
        error = refusal
    return page(
        visit,
        "coach/position.html",
        rules=rules,
        asked=asked,
        roll=roll,
        hint=hint,
        coach=status,
        error=error,
    )


@router.get("/t/{table_id}/coach")
async def position_at_table(
    table: ATable, visit: AVisit, asked: Annotated[PositionForm, Query()]
) -> Response:
    """The same for a guest who reads the review. Raises `Forbidden` where it would be a hint."""
    if not answers_guests(table, Rules.parse(asked.rules)):
        raise Forbidden("coach_between_games")
    return await any_position(visit, asked)


def answers_guests(table: Table, rules: Rules) -> bool:
    """Whether a table's guests may ask the coach under these rules."""
    return table.status != "playing" and rules in table.rules.of_pads
