"""Typing in a result: a game of which only the date, the names and the totals are left."""

import re
from dataclasses import replace
from hashlib import sha256
from itertools import zip_longest
from sqlite3 import Connection
from typing import Annotated

from fastapi import Form, Response
from pydantic import BaseModel, Field

from yatzy.engine import MAX_SEATS, PRESETS, InvalidInput, Rules
from yatzy.history.same_totals import doubles
from yatzy.i18n import Language
from yatzy.model import PastGame
from yatzy.records.dates import parse_day, today
from yatzy.records.identity import corrected_id
from yatzy.records.model import Participant, TotalsRecord, day_of, new_id, time_on
from yatzy.records.names import clean_names, clean_occasion
from yatzy.records.slips import refuse
from yatzy.store import binning, games, occasions, people, saving, statistics
from yatzy.store.errors import NotFound
from yatzy.store.loading import summary
from yatzy.web.pages.history import ruleset_choices
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import ADatabase, AVisit, Router
from yatzy.web.site import Visit

router = Router(prefix="/history/results")

_FEWEST_ROWS = 2
_SUGGESTED = 30


class ResultForm(BaseModel):
    """The form as it is typed. With `id`, a second tap on Save changes nothing."""

    id: str = Field(default_factory=new_id, pattern="^[0-9a-f]{24}$")
    replaces: str = ""
    day: str = ""
    rules: str = ""
    occasion: str = ""
    name: list[str] = Field(default=[], max_length=100)
    total: list[str] = Field(default=[], max_length=100)

    def record(self, language: Language) -> TotalsRecord:
        """Raises `InvalidInput`. Someone with no total sat this game out."""
        rows = [
            (n, t.strip()) for n, t in zip_longest(self.name, self.total, fillvalue="") if t.strip()
        ]
        if not rows:
            raise InvalidInput("no_totals")
        if not all(name.strip() for name, _ in rows):
            raise InvalidInput("total_no_name")
        names = clean_names(name for name, _ in rows)
        totals = [total for _, total in rows]
        refuse(
            [
                InvalidInput("total_not_a_number", name=name, text=total)
                for name, total in zip(names, totals, strict=True)
                if not re.fullmatch("[0-9]{1,6}", total)
            ]
        )
        when = time_on(parse_day(self.day, language))
        occasion = clean_occasion(self.occasion) if self.occasion.strip() else None
        players, rules = tuple(map(Participant, names)), Rules.parse(self.rules)
        # The back button gives the same `id` again, perhaps with another result.
        game_id = sha256(self.model_dump_json().encode()).hexdigest()[:24]
        game_id = corrected_id(self.replaces, game_id) if self.replaces else game_id
        return TotalsRecord(game_id, players, rules, tuple(map(int, totals)), when, when, occasion)


@router.get("/new")
def new_form(visit: AVisit, database: ADatabase, after: str = "", change: str = "") -> Response:
    """An empty form, one for the next result `after` another, or one to `change` a result."""
    if not (game_id := change or after):
        usual = next(iter(database.read(statistics.rulesets)), "")
        return _form_page(visit, ResultForm(day=visit.words.date(today()), rules=usual))
    game = database.read(_result, game_id)
    form = ResultForm(
        replaces=change,
        day=visit.words.date(day_of(game.finished)),
        rules=str(game.rules),
        occasion=game.occasion or "",
        name=[result.who.name for result in game.results],
        total=[str(result.total) for result in game.results] if change else [],
    )
    return _form_page(visit, form, added=None if change else game)


@router.post("/new")
def add(visit: AVisit, database: ADatabase, form: Annotated[ResultForm, Form()]) -> Response:
    """Save the result and offer the next, or show the form again with what is wrong."""
    try:
        record = form.record(visit.words.language)
        database.rewrite(_save, record, form.replaces)
    except InvalidInput as error:
        return _form_page(visit, form, error=error)
    onwards = "/history/games/" if form.replaces else "/history/results/new?after="
    return redirect(onwards + record.id)


def _result(db: Connection, game_id: str) -> PastGame:
    if summary(db, game_id).has_boxes:
        raise NotFound("no_such_game")
    return games.past_game(db, game_id)


def _save(db: Connection, record: TotalsRecord, replaces: str) -> None:
    if games.is_stored(db, record.id):
        return
    when = games.next_time_after(db, record.finished)
    if replaces:
        old = _result(db, replaces)
        binning.put(db, replaces, "replaced", record.id)
        when = old.finished if day_of(old.finished) == day_of(when) else when
    # A name that is typed means whoever has it now, as at a table.
    players = (
        replace(who, person=people.find_or_add(db, None, who.name)) for who in record.players
    )
    record = replace(record, players=tuple(players), started=when, finished=when)
    saving.add(db, [saving.ImportedGame.of(record)])


def _form_page(
    visit: Visit, form: ResultForm, added: PastGame | None = None, error: InvalidInput | None = None
) -> Response:
    read = visit.site.database.read
    chosen = games.known_rules(form.rules) or Rules()
    rows = [row for row in zip_longest(form.name, form.total, fillvalue="") if any(row)]
    spare = max(_FEWEST_ROWS - len(rows), len(rows) < MAX_SEATS)
    return page(
        visit,
        "history/result_form.html",
        form=form,
        rows=[*rows, *[("", "")] * spare],
        most_players=MAX_SEATS,
        chosen=chosen,
        rulesets=dict.fromkeys(
            [*map(Rules, PRESETS), *ruleset_choices(read(statistics.rulesets), chosen)]
        ),
        people=[who.name for who, _ in read(people.everyone, _SUGGESTED)],
        occasions=[occasion.name for occasion in read(occasions.listed, _SUGGESTED)],
        added=added,
        is_double=added and any(doubles(visit.site.database, {added.id})),
        error=error,
    )
