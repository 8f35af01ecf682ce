"""The coach away from a game: any position, the odds, practice, and what past games show."""

import secrets
from functools import partial
from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field

from yatzy.coach import jobs
from yatzy.coach.results import UNSEEN, Alternative, Hint, Mistake, Move
from yatzy.engine import IllegalMove, InvalidInput, Rules, YatzyError
from yatzy.engine.dice import places_of
from yatzy.history.queries import latest_of_person
from yatzy.model import Table
from yatzy.solver import odds_text
from yatzy.solver.odds import odds_by_count
from yatzy.store import people
from yatzy.tables.access import Forbidden
from yatzy.web.rendering import page
from yatzy.web.routing import ATable, AVisit, Router
from yatzy.web.views.charts import cost_chart
from yatzy.web.views.position import PositionForm, RollForm, position_query

router = Router()
# Every game is played through and weighed, so only the latest are.
GAMES_STUDIED = 30
_GAMES_PRACTISED = 10
_PEOPLE_OFFERED = 12
_SEEDS = 10**6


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


class _OddsForm(RollForm):
    rules: str = ""


@router.get("/odds")
async def odds(visit: AVisit, asked: Annotated[_OddsForm, Query()]) -> Response:
    """From the start of a turn, from the dice that are kept, or from a whole roll."""
    rules = Rules.parse(asked.rules).for_player()
    roll, chances = asked.read(rules), None
    rolls_left = roll.rolls_left if roll.dice else rules.rolls
    if rolls_left or len(roll.dice) == rules.dice:
        job = partial(odds_by_count, rules, roll.dice, rolls_left, roll.locked)
        chances = await visit.site.coach.run(rules, job, is_slow=rolls_left > rules.rolls)
    return page(
        visit,
        "coach/odds.html",
        rules=rules,
        asked=asked,
        roll=roll,
        chances=chances,
        premise=odds_text.premise_text(rules, roll.dice, rolls_left, visit.words),
        odds_text=odds_text,
    )


class _Practice(BaseModel):
    """Which exercise, how many were right before it, and any answer: a `box`, or `roll`."""

    rules: str = ""
    person: str = ""
    seed: int = Field(default_factory=partial(secrets.randbelow, _SEEDS), ge=0, lt=_SEEDS)
    number: int = Field(0, ge=0, lt=_SEEDS)
    right: int = Field(0, ge=0, lt=_SEEDS)
    box: str = ""
    roll: bool = False
    keep: list[int] = Field(default=[], max_length=10)

    def answer(self, choice: Mistake, hint: Hint) -> Alternative:
        """The move that was chosen, as the coach weighs it. Raises if it is no legal one."""
        places = {*self.keep, *places_of(choice.locked, choice.dice)}
        keep = tuple(face for place, face in enumerate(choice.dice) if place in places)
        move = Move.of(self.box or keep)
        for option in (hint.best, *hint.alternatives):
            if option.move == move:
                return option
        raise IllegalMove("all_kept") if move.keep else InvalidInput("not_an_answer")


@router.get("/practice")
async def practice(visit: AVisit, asked: Annotated[_Practice, Query()]) -> Response:
    """A position to choose in, or the verdict on that choice. The address holds all state."""
    site, rules = visit.site, Rules.parse(asked.rules)
    read = site.database.read
    who = await visit.blocking(read, people.person, asked.person) if asked.person else None
    offered = [one for one, _ in await visit.blocking(read, people.everyone, _PEOPLE_OFFERED)]
    status, exercise, answer, error = site.coach.preview(rules), None, None, None
    if status.state == "ready":
        games = await visit.blocking(
            latest_of_person, site.loader, asked.person, rules, _GAMES_PRACTISED
        )
        job = partial(jobs.learning.exercise, rules, games, asked.seed, asked.number)
        exercise = await site.coach.ask(rules, job, is_slow=True)
    if exercise and exercise.choice.why and (asked.box or asked.roll):
        try:
            answer = asked.answer(exercise.choice, exercise.choice.why)
        except (IllegalMove, InvalidInput) as refusal:
            error = refusal
    return page(
        visit,
        "coach/practice.html",
        rules=rules,
        asked=asked,
        who=who,
        people=offered if who is None or who in offered else [who, *offered],
        coach=status,
        exercise=exercise,
        locked=places_of(exercise.choice.locked, exercise.choice.dice) if exercise else (),
        answer=answer,
        is_best=answer and answer.cost < UNSEEN,
        is_right=exercise and answer and answer.cost < UNSEEN + exercise.choice.doubt,
        error=error,
        position_query=position_query,
    )


@router.get("/history/people/{person_id}/choices")
async def track_record(person_id: str, visit: AVisit, rules: str = "") -> Response:
    """The coach's part of a person's page, which fetches it so as not to wait for it."""
    site, chosen = visit.site, Rules.parse(rules)
    who = await visit.blocking(site.database.read, people.person, person_id)
    status, record = site.coach.preview(chosen), None
    if status.state == "ready":
        games = await visit.blocking(latest_of_person, site.loader, who.id, chosen, GAMES_STUDIED)
        record = await site.coach.ask(
            chosen, partial(jobs.learning.track_record, games), is_slow=True
        )
    return page(
        visit,
        "coach/track_record.html",
        who=who,
        rules=chosen,
        coach=status,
        record=record,
        chart=record and cost_chart(record.costs),
    )
