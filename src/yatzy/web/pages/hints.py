"""The coach during a game: hints, stars, dice tapped in, and a word after each choice."""

from typing import Annotated

from fastapi import Query, Request, Response

from yatzy.coach.results import Hint, Status
from yatzy.model import Table, game_at
from yatzy.tables.hints import RealRoll, check_hint, may_have_feedback, may_hint
from yatzy.web.rendering import page
from yatzy.web.routing import ATable, AVisit, Router
from yatzy.web.site import Visit
from yatzy.web.views.boxes import cells
from yatzy.web.views.position import RollForm
from yatzy.web.views.turn import last_choice_id

router = Router(prefix="/t/{table_id}")


class _TappedIn(RollForm):
    joker: bool = False


async def _hint(table: Table, visit: Visit, roll: RealRoll | None) -> tuple[Hint | None, Status]:
    status = visit.site.coach.prepare(table.rules)
    if status.state != "ready":
        return None, status
    return await visit.site.hints.give(table, visit.device, roll), status


@router.get("/hint")
async def hint(table: ATable, visit: AVisit, asked: Annotated[RollForm, Query()]) -> Response:
    """The advice for the player in turn."""
    player = game_at(table).players[check_hint(table, visit.device)]
    roll = None if player.virtual else asked.read(player.pad.rules, len(player.pad.open))
    hint, status = await _hint(table, visit, roll)
    return page(
        visit,
        "coach/hint.html",
        table=table,
        player=player,
        hint=hint,
        kept=hint and hint.places(player.turn.locked or player.turn.held),
        coach=status,
    )


@router.get("/stars")
async def stars(table: ATable, visit: AVisit) -> Response:
    """The hint that the page shows as stars."""
    return await hint(table, visit, RollForm.model_validate({}))


@router.get("/dice")
async def tap_in_dice(
    table: ATable, visit: AVisit, request: Request, asked: Annotated[_TappedIn, Query()]
) -> Response:
    """Real dice and what they give. With hints, also the advice, and the roll is remembered."""
    _, player = game_at(table).in_turn()
    roll, hint, status = asked.read(player.pad.rules, len(player.pad.open)), None, None
    is_coached = may_hint(table, visit.device) and not player.virtual
    if is_coached and not asked.joker:
        if "dice" in request.query_params:
            visit.site.hints.remember_roll(table, roll)
        else:
            roll = visit.site.hints.last_roll(table)
    is_whole = len(roll.dice) == table.rules.dice
    if is_coached and is_whole:
        hint, status = await _hint(table, visit, roll)
    boxes = cells(player.pad, roll.dice) if is_whole else []
    return page(
        visit,
        "table/dice.html",
        rules=player.pad.rules,
        filled=len(player.pad.entries),
        table=table,
        dice=roll.dice,
        offers=sorted((cell for cell in boxes if cell.is_free), key=lambda cell: -cell.points),
        refusal=next((cell.refusal for cell in boxes if cell.refusal), None),
        is_later_roll=is_coached and roll.rolls_left != player.pad.rules.rolls - 1,
        joker=asked.joker,
        roll=roll if is_coached else None,
        hint=hint,
        coach=status,
    )


@router.get("/last-choice")
async def last_choice(table: ATable, visit: AVisit) -> Response:
    """The coach's word on the latest choice. Asking is what gets the coach ready."""
    # The game may just have ended, or got a second player. That is nothing to be refused for.
    if not may_have_feedback(table, visit.device):
        return Response(status_code=204)
    status = visit.site.coach.prepare(table.rules)
    choice = await visit.site.hints.feedback(table) if status.state == "ready" else None
    return page(
        visit,
        "coach/last_choice.html",
        table=table,
        id=last_choice_id(table),
        choice=choice,
        coach=status,
    )


@router.get("/computer")
async def computer_note(table: ATable, visit: AVisit) -> Response:
    """Says that the perfect computer player cannot play perfectly until the rules are solved."""
    status = visit.site.coach.status(table.rules)
    return page(visit, "coach/computer_note.html", coach=status)
