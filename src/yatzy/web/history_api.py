"""The JSON API for the history. From another device it needs the household's key."""

from itertools import zip_longest

from fastapi import Request, Response
from pydantic import BaseModel, Field

from yatzy.history.contents import Contents
from yatzy.history.import_plan import NearChoice, Wishes
from yatzy.history.queries import find_packed
from yatzy.i18n import printable
from yatzy.records.dates import DateOrder, parse_day
from yatzy.records.model import day_of
from yatzy.records.notations import Crosses
from yatzy.records.scorecard import Blanks, ScorecardOptions
from yatzy.records.slips import named
from yatzy.web.api import REFUSALS
from yatzy.web.routing import AVisit, ChosenRules, Router
from yatzy.web.views.downloads import history_download, record_download

router = Router(pack="sheets", prefix="/api/history", responses=REFUSALS, tags=["history"])

_A_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class PlayerRead(BaseModel):
    """A player in a file."""

    name: str
    total: int | None = Field(description="Null until the game is over.")


class GameRead(BaseModel):
    """A game in a file."""

    id: str
    date: str | None = Field(
        description="Such as 2024-12-24, 2024-12 or 2024, or null if a pad gives none."
    )
    rules: str
    players: list[PlayerRead]


class Imported(BaseModel):
    """What an import did, or in a dry run would do."""

    added: list[str] = Field(description="The ids of the new games.")
    known: list[str] = Field(description="The games that were here already.")
    conflicts: list[str] = Field(description="The changed copies that were left out.")
    near_copies: list[str] = Field(description="The history's games that `replace` would replace.")
    replaced: list[str] = Field(description="The history's games that were replaced.")
    invalid: list[str] = Field(description="Why games were left out with `skip_invalid`.")
    undated: int = Field(0, description="How many of the new games have no date in the file.")
    title_dates: bool = Field(False, description="Whether any date was found among other words.")
    notes: list[str] = Field(description="What the user should hear, such as a wrong sum.")
    games: list[GameRead] | None = Field(None, description="In a dry run: all that was read.")


class ImportProgress(BaseModel):
    """How far the import under way has come."""

    share: float = Field(description="From 0 to 1.")


@router.get("/export")
def export(visit: AVisit, game: str | None = None) -> Response:
    """A game record of everything, or of one game, by its id or its table's."""
    if game is None:
        return history_download(visit)
    return record_download(visit.site.loader, find_packed(visit.site.loader, game))


@router.post(
    "/import",
    response_model_exclude_unset=True,
    openapi_extra={"requestBody": {"required": True, "content": _A_FILE}},
)
async def import_games(
    request: Request,
    visit: AVisit,
    rules: ChosenRules,
    date: str = "",
    skip_conflicts: bool = False,
    skip_invalid: bool = False,
    skip_deleted: bool = False,
    dry_run: bool = False,
    replace: bool = False,
    date_order: DateOrder | None = None,
    blanks: Blanks | None = None,
    crosses: Crosses | None = None,
    title_dates: bool = True,
) -> Imported:
    """Import a game record or a spreadsheet: all or none of it. A conflict gets 409."""
    importer, words = visit.site.importer, visit.words
    played = parse_day(date, words.language) if date else None
    options = ScorecardOptions(
        rules, played, words.language, date_order, blanks, crosses, title_dates
    )
    contents = await importer.read(await request.body(), options)
    near: NearChoice = "replace" if replace else "keep"
    wishes = Wishes(
        skip_conflicts=skip_conflicts,
        skip_invalid=skip_invalid,
        skip_deleted=skip_deleted,
        near=near,
        corrected=near,
        dry_run=dry_run,
    )
    report = await importer.save(contents, wishes)
    notes = [printable(words.note(note)) for note in report.notes]
    invalid = [printable(words.error(slip)) for slip in named(contents.slips)]
    answer = Imported.model_validate(vars(report) | {"notes": notes, "invalid": invalid})
    answer.undated = sum(map(contents.is_undated, {*report.added} - {*report.replaced}))
    answer.title_dates = bool(contents.title_dates)
    if dry_run:
        answer.games = _games_read(contents)
    return answer


@router.get("/import/progress")
async def import_progress(visit: AVisit) -> ImportProgress:
    """Ask this while a long import is waiting for its answer."""
    return ImportProgress(share=visit.site.importer.share)


def _games_read(contents: Contents) -> list[GameRead]:
    games = []
    for imported in contents.games:
        game = imported.game
        seats = zip_longest(game.players, imported.results)
        players = [
            PlayerRead(name=who.name, total=result and result.total) for who, result in seats
        ]
        day = None if contents.is_undated(game.id) else day_of(game.started).isoformat()
        games.append(GameRead(id=game.id, date=day, rules=str(game.rules), players=players))
    return games
