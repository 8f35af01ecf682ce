"""The chance of each box, from any dice."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from yatzy.engine import Rules
from yatzy.solver import odds_text
from yatzy.solver.odds import odds_by_count
from yatzy.web.rendering import page
from yatzy.web.routing import AVisit, Router
from yatzy.web.views.position import RollForm

router = Router()


class _OddsForm(RollForm):
    rules: str = ""


@router.get("/odds")
async def odds(visit: AVisit, asked: Annotated[_OddsForm, Query()]) -> Response:
    """From the start of a turn, until all the dice have been tapped in."""
    rules = Rules.parse(asked.rules).for_player()
    roll, chances = asked.read(rules), None
    if len(roll.dice) in (0, rules.dice):
        rolls_left = roll.rolls_left if roll.dice else rules.rolls
        job = partial(odds_by_count, rules, roll.dice, rolls_left, roll.locked)
        chances = await visit.site.coach.run(rules, job, is_slow=rolls_left > rules.rolls)
    return page(
        visit,
        "coach/odds.html",
        rules=rules,
        asked=asked,
        roll=roll,
        chances=chances,
        odds_text=odds_text,
    )
