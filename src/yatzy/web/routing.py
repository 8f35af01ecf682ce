"""The router that every module of routes uses, and what a route can ask for."""

from collections.abc import Awaitable, Callable
from functools import wraps
from inspect import Parameter, iscoroutinefunction, signature
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request

from yatzy.engine import Rules
from yatzy.model import Table
from yatzy.runner import Pack
from yatzy.store.database import Database
from yatzy.store.loading import whole
from yatzy.web.site import Visit


class Router(APIRouter):
    """Runs plain `def` routes through the host, since FastAPI would start threads for them.

    An `async` route is on the event loop, and hands `visit.blocking` whatever may wait for the
    disk. A phone downloads `pack` before it answers any of the routes.
    """

    def __init__(self, *, pack: Pack | None = None, **options: Any) -> None:
        super().__init__(dependencies=[Depends(_loading(pack))] if pack else [], **options)

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        """As FastAPI's, which its decorators call."""
        route = endpoint if iscoroutinefunction(endpoint) else _through_host(endpoint)
        super().add_api_route(path, route, **options)


def _through_host(route: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(route)
    async def run(*, _visit: Visit, **values: Any) -> Any:
        return await _visit.blocking(route, **values)

    own = signature(route)
    visit = Parameter("_visit", Parameter.KEYWORD_ONLY, annotation=AVisit)
    run.__signature__ = own.replace(parameters=[*own.parameters.values(), visit])  # type: ignore[attr-defined]
    return run


def _loading(pack: Pack) -> Callable[[Visit], Awaitable[None]]:
    async def load(visit: AVisit) -> None:
        await visit.site.runner.load(pack)

    return load


# These are all `async`, for the same reason.
async def _visit(request: Request) -> Visit:
    visit: Visit = request.state.visit
    return visit


AVisit = Annotated[Visit, Depends(_visit)]


async def _database(visit: AVisit) -> Database:
    return visit.site.database


async def _table(table_id: str, visit: AVisit) -> Table:
    # `table_id` is here for the API's description.
    return await visit.table()


async def _table_if_any(visit: AVisit) -> Table | None:
    return await visit.table() if "table_id" in visit.request.path_params else None


async def _past_game(game_id: str, visit: AVisit) -> Table:
    return whole(await visit.blocking(visit.site.loader.load, game_id))


async def _chosen_rules(rules: str = "") -> Rules | None:
    return Rules.parse(rules) if rules.strip() else None


ADatabase = Annotated[Database, Depends(_database)]
ATable = Annotated[Table, Depends(_table)]
TableIfAny = Annotated[Table | None, Depends(_table_if_any)]
# The game that the address names, with its people by their usual names.
AGame = Annotated[Table, Depends(_past_game)]
ChosenRules = Annotated[Rules | None, Depends(_chosen_rules)]
PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


async def _rules_in_force(table: TableIfAny, rules: str = "") -> Rules:
    return table.rules if table else Rules.parse(rules)


RulesInForce = Annotated[Rules, Depends(_rules_in_force)]
