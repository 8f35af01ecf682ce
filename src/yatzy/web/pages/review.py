"""Looking back at a finished game: its review, and the games before a rematch."""

from functools import partial

from fastapi import Response

from yatzy.coach import jobs
from yatzy.coach.comparing import play_alone
from yatzy.coach.results import PlayerReview, Review, Status
from yatzy.engine import IllegalMove, Pad
from yatzy.i18n import Words
from yatzy.model import COMPUTER_LOOK, Rival, Table, game_at
from yatzy.records.model import GameRecord
from yatzy.solver.limits import is_exact
from yatzy.store import people, statistics
from yatzy.store.errors import NotFound
from yatzy.store.loading import whole
from yatzy.tables.news import amendments
from yatzy.web.pages.coach import answers_guests
from yatzy.web.rendering import page, redirect
from yatzy.web.routing import AGame, ATable, AVisit, Router
from yatzy.web.site import Visit
from yatzy.web.views.charts import win_chart
from yatzy.web.views.ending import ranking, side_by_side, verdict_id, with_rival
from yatzy.web.views.position import position_query
from yatzy.web.views.scorecard import scorecard_html
from yatzy.web.views.sharing import messages

# A winner whose chance was once below this share of an even one came from behind.
_COMEBACK = 0.6
router = Router()


def verdict(review: Review, record: GameRecord, words: Words) -> str:
    """What put the winner ahead of the runner-up, or how the dice treated a lone player."""
    first, *others = (review.players[seat] for _, seat in record.game.ranking[:2])
    name = record.players[first.seat].name
    second = others[0] if others else None
    if first.split is None or (second and second.split is None):
        return _result(review, first, second, record, words)
    if second is None or second.split is None:
        kind = "lucky" if first.split.luck >= 0 else "unlucky"
        return words(f"review_page.{kind}", name=name, points=round(abs(first.split.luck)))
    luck, choices = first.split.luck - second.split.luck, second.split.cost - first.split.cost
    extra_roll = first.split.expected - second.split.expected
    causes = {"by_choices": choices, "by_luck": luck, "by_extra_roll": extra_roll}
    kind = "level" if first.total == second.total else max(causes, key=causes.__getitem__)
    other = record.players[second.seat].name
    return words(f"review_page.{kind}", name=name, other=other, lead=first.total - second.total)


def _result(
    review: Review,
    first: PlayerReview,
    second: PlayerReview | None,
    record: GameRecord,
    words: Words,
) -> str:
    """What the points alone can tell, where the rolls are not known."""
    name = record.players[first.seat].name
    if second is None:
        return words("review_page.alone", name=name, count=first.total)
    names = {"name": name, "other": record.players[second.seat].name}
    if first.total == second.total:
        return words("review_page.shared", **names)
    chances = (standing.chances[first.seat] for standing in review.standings)
    lowest = min(chance for chance in chances if chance is not None)
    kind = "comeback" if lowest < _COMEBACK / len(review.players) else "won"
    return words(f"review_page.{kind}", lead=first.total - second.total, chance=lowest, **names)


@router.get("/t/{table_id}/verdict")
async def verdict_alone(table: ATable, visit: AVisit) -> Response:
    """The coach's word on a game alone that has ended. Just before, it only gets ready."""
    coach, part, cost, perfect = visit.site.coach, verdict_id(table), None, None
    # Nobody has asked for this, so a solve stops when they go on to something else.
    status = coach.preview(table.rules) if part else Status("absent")
    if status.state == "ready":
        job = partial(jobs.choices.cost_of_choices, game_at(table), 0)
        cost = round(await coach.ask(table.rules, job), 1)
        perfect = await _perfect_pad(visit, table) if table.finished else None
    return page(
        visit,
        "coach/verdict.html",
        id=part,
        is_over=bool(table.finished),
        coach=status,
        cost=cost,
        perfect=perfect,
        is_approximate=not is_exact(table.rules),
    )


async def _perfect_pad(visit: Visit, table: Table) -> Pad | None:
    """What the coach makes of the deal of a game alone, if it has one."""
    if not table.deal or len(table.seats) > 1:
        return None
    job = partial(play_alone, "perfect", game_at(table).players[0].pad.rules, table.deal)
    return (await visit.site.coach.ask(table.rules, job)).players[0].pad


@router.get("/t/{table_id}/review")
async def review_at_table(table: ATable, visit: AVisit) -> Response:
    """The review of the table's own game."""
    if not table.finished and table.earlier_games:
        return redirect(f"/t/{table.id}/games/{table.earlier_games[-1]}/review")
    return await _review_page(visit, table)


@router.get("/history/games/{game_id}/review")
async def review_in_history(table: AGame, visit: AVisit) -> Response:
    """Luck and choices in a past game."""
    return await _review_page(visit, table)


@router.get("/t/{table_id}/games/{game_id}")
def earlier_game(game_id: str, table: ATable, visit: AVisit) -> Response:
    """The result of a game that a rematch has followed."""
    earlier = _earlier(table, game_id, visit)
    game, names = game_at(earlier), earlier.names
    return page(
        visit,
        "table/earlier.html",
        table=earlier,
        ranking=ranking(earlier, visit.words),
        scorecard=scorecard_html(visit.words, with_rival(earlier)),
        amendments=amendments(game, names, visit.words),
        messages=visit.is_peer and messages(earlier, visit.words, visit.origin),
        before=table.earlier_games[: table.earlier_games.index(game_id)],
    )


@router.get("/t/{table_id}/games/{game_id}/review")
async def earlier_review(game_id: str, table: ATable, visit: AVisit) -> Response:
    """The review of a game that a rematch has followed."""
    earlier = await visit.blocking(_earlier, table, game_id, visit)
    return await _review_page(visit, earlier, read_at=table)


def _earlier(table: Table, game_id: str, visit: Visit) -> Table:
    if game_id not in table.earlier_games:
        raise NotFound("no_such_game")
    return whole(visit.site.loader.load(game_id))


async def _review_page(visit: Visit, table: Table, read_at: Table | None = None) -> Response:
    """A finished game's review, perhaps read at a table that has gone on to another game.

    Raises `IllegalMove` for a game that is not finished.
    """
    record = table.record
    if record is None or not record.game.is_over:
        raise IllegalMove("not_finished")
    status = visit.site.coach.prepare(record.game.rules)
    review = await visit.site.coach.review(record.game) if status.state == "ready" else None
    read, words = visit.site.database.read, visit.words
    both = None
    if review and (perfect := await _perfect_pad(visit, table)):
        master = Rival(words("computer.name.perfect"), COMPUTER_LOOK, perfect)
        both = scorecard_html(words, side_by_side(table, [master]))
    return page(
        visit,
        "coach/review.html",
        record=record,
        looks=[seat.look for seat in table.seats],
        review=review,
        same_dice=both,
        chart=review and win_chart(review),
        best_before=await visit.blocking(read, statistics.best_before, record.id),
        people=await visit.blocking(read, people.in_game, record.id),
        position_query=position_query,
        has_coach=visit.is_household
        or all(answers_guests(read_at or table, rules) for rules in table.rules.of_pads),
        verdict=review and verdict(review, record, words),
        coach=status,
    )
