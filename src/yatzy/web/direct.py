"""Routes that do without FastAPI. Each is given the visit, and reads the request itself."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from yatzy.runner import Value
from yatzy.web.errors import bad_request
from yatzy.web.site import Visit


def route(method: str, path: str, answer: Callable[[Visit], Awaitable[Response]]) -> Route:
    """`answer` is on the event loop, and hands `visit.blocking` whatever may wait for the disk."""

    async def endpoint(request: Request) -> Response:
        visit: Visit = request.state.visit
        return await answer(visit)

    return Route(path, endpoint, methods=[method])


async def read_json(visit: Visit, read: Callable[[bytes], Value]) -> Value:
    """The body as a model. It must say that it is JSON, which another site's form cannot."""
    is_json = visit.request.headers.get("content-type", "").startswith("application/json")
    body = await visit.request.body() if is_json else b""
    with validating():
        return read(body)


@contextmanager
def validating() -> Iterator[None]:
    """Around reading what a device sent into a model. Raises `InvalidInput` if it does not fit."""
    try:
        yield
    except ValidationError as error:
        raise bad_request(error.errors()) from None
