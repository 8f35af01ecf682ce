"""The people in the history: each one's figures, and renaming and merging them."""

from typing import Annotated

from fastapi import Form, Response

from yatzy.engine import InvalidInput, YatzyError
from yatzy.history.queries import career_of, finished_games
from yatzy.store import binning, people
from yatzy.store.database import Database
from yatzy.store.people import Person
from yatzy.web.pages.history import RECENT_GAMES, paged, ruleset_choices
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import ADatabase, AVisit, ChosenRules, PageNumber, Router
from yatzy.web.site import Visit
from yatzy.web.views.charts import by_year, score_chart

router = Router(prefix="/history/people")

_PEOPLE_ON_A_PAGE = 50
_OPPONENTS = 12
# Anyone past these is reached by typing their name as the new one.
_MERGES_OFFERED = 200


@router.get("")
def everyone(
    visit: AVisit, database: ADatabase, number: PageNumber = 1, gone: bool = False
) -> Response:
    """All the people, a page at a time."""
    found = paged(lambda *part: database.read(people.everyone, *part), number, _PEOPLE_ON_A_PAGE)
    return page(visit, "history/people.html", people=found, gone=gone)


@router.get("/{person_id}")
def one_person(
    person_id: str, visit: AVisit, database: ADatabase, chosen: ChosenRules, merged: str = ""
) -> Response:
    """A person's figures and latest games. `merged` is whoever has just become one with them."""
    who = database.read(people.person, person_id)
    career = career_of(database, who, chosen, _OPPONENTS)
    return page(
        visit,
        "history/person.html",
        who=who,
        career=career,
        merged=[one for one in database.read(people.merged_into, who.id) if one.id == merged],
        choices=ruleset_choices(career.rulesets, career.rules),
        chart=score_chart(career.totals),
        years=by_year(career.totals),
        games=finished_games(database, RECENT_GAMES, who=who),
    )


def _name_page(
    visit: Visit, database: Database, who: Person, typed: str, error: YatzyError | None = None
) -> Response:
    others = database.read(people.never_met, who, _MERGES_OFFERED)
    merged = database.read(people.merged_into, who.id)
    return page(
        visit,
        "history/name.html",
        who=who,
        typed=typed,
        others=others,
        merged=merged,
        error=error,
        has_bin=bool(database.read(binning.listed, 1)),
    )


@router.get("/{person_id}/name")
def name_form(person_id: str, visit: AVisit, database: ADatabase) -> Response:
    """The form for renaming or merging a person."""
    who = database.read(people.person, person_id)
    return _name_page(visit, database, who, who.name)


@router.post("/{person_id}/name")
def rename(
    person_id: str, visit: AVisit, database: ADatabase, name: Annotated[str, Form()] = ""
) -> Response:
    """Rename a person, or offer a merge if another has that name."""
    who = database.read(people.person, person_id)
    try:
        namesake = database.read(people.person_named, name)
        if namesake and namesake != who and _may_merge(database, who, namesake):
            return redirect(f"/history/people/{who.id}/merge?into={namesake.id}")
        database.rewrite(people.rename, who.id, name)
    except InvalidInput as error:
        return _name_page(visit, database, who, name, error)
    return redirect(f"/history/people/{who.id}")


def _may_merge(database: Database, who: Person, into: Person) -> bool:
    try:
        database.read(people.check_merge, who, into)
    except InvalidInput:
        return False
    return True


@router.get("/{person_id}/merge")
def confirm_merge(person_id: str, into: str, visit: AVisit, database: ADatabase) -> Response:
    """Ask before two people are made one."""
    who, other = database.read(people.person, person_id), database.read(people.person, into)
    try:
        database.read(people.check_merge, who, other)
    except InvalidInput as error:
        return _name_page(visit, database, who, who.name, error)
    return page(visit, "history/merge.html", who=who, into=other)


@router.post("/{person_id}/merge")
def merge(person_id: str, into: Annotated[str, Form()], database: ADatabase) -> Response:
    """Make two people one."""
    database.rewrite(people.merge, person_id, into)
    return redirect(f"/history/people/{into}?merged={person_id}")


@router.post("/{person_id}/unmerge")
def unmerge(
    person_id: str, merged: Annotated[str, Form()], visit: AVisit, database: ADatabase
) -> Response:
    """Make two people of one again."""
    try:
        return redirect(f"/history/people/{database.rewrite(people.unmerge, person_id, merged)}")
    except InvalidInput as error:
        who = database.read(people.person, person_id)
        return _name_page(visit, database, who, who.name, error)
