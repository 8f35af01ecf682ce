"""Refusals as HTTP: a page for a person, `{"error": {"code", "message"}}` for a program."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from yatzy.engine import IllegalMove, InvalidInput, YatzyError
from yatzy.i18n import printable
from yatzy.store.errors import NotFound, StorageError
from yatzy.tables.access import Forbidden
from yatzy.tables.service import LimitReached, StaleVersion
from yatzy.web.rendering import page, redirect
from yatzy.web.site import Visit

_STATUS_BY_CODE = {
    "unreadable_request": 400,
    "unknown_host": 400,
    "no_token": 401,
    "no_such_page": 404,
    "wrong_method": 405,
    "body_too_large": 413,
    "import_conflict": 409,
    "server_fault": 500,
}
_STATUS_BY_KIND = {
    Forbidden: 403,
    NotFound: 404,
    StaleVersion: 409,
    LimitReached: 429,
    StorageError: 503,
}
_HEADERS_BY_STATUS = {
    401: {"www-authenticate": "Bearer"},
    429: {"retry-after": "1"},
    # Uvicorn hangs up after a fault, which would lose the client's next request.
    500: {"connection": "close"},
}


def status_of(error: YatzyError) -> int:
    """The HTTP status for a refusal."""
    by_kind = (status for kind, status in _STATUS_BY_KIND.items() if isinstance(error, kind))
    return _STATUS_BY_CODE.get(error.code) or next(by_kind, 422)


def refusal(visit: Visit, error: YatzyError, **more: object) -> Response:
    """The answer to a refused request. `more` goes into the JSON beside the error."""
    status, message = status_of(error), printable(visit.words.error(error))
    request = visit.request
    wants_page = "text/html" in request.headers.get("accept", "")
    if wants_page and not request.scope["path"].startswith("/api/"):
        if error.code == "data_damaged" and visit.is_household and "x-panel" not in request.headers:
            # Imported here to keep it out of a phone's start.
            from yatzy.web.pages.rescue import rescue_page

            return rescue_page(visit, met_damage=True)
        if place := _way_on(request, error):
            return redirect(place)
        response = page(visit, "error.html", status=status, message=message)
    else:
        response = JSONResponse({"error": {"code": error.code, "message": message}, **more}, status)
    response.headers.update(_HEADERS_BY_STATUS.get(status, {}))
    return response


def _way_on(request: Request, error: YatzyError) -> str | None:
    """Where to go from a page whose subject has gone. The back button leads to such pages."""
    if request.method != "GET" or "x-panel" in request.headers:
        return None
    path = request.scope["path"]
    if isinstance(error, NotFound) and path.startswith("/history/"):
        return "/history/people?gone=1" if error.code == "no_such_person" else "/history?gone=1"
    within_table = re.match("(/t/[0-9a-f]+)/", path)
    return within_table[1] if within_table and isinstance(error, IllegalMove) else None


async def handle_error(request: Request, error: Exception) -> Response:
    """Answer any exception as a refusal."""
    response = refusal(request.state.visit, _as_refusal(error))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _as_refusal(error: BaseException) -> YatzyError:
    match error:
        case YatzyError():
            return error
        # FastAPI wraps whatever is raised while it reads a body.
        case HTTPException(__cause__=YatzyError() as cause):
            return cause
        case HTTPException(status_code=status):
            codes = {404: "no_such_page", 405: "wrong_method"}
            return InvalidInput(codes.get(status, "unreadable_request"))
    return YatzyError("server_fault")


def bad_request(faults: Sequence[Mapping[str, Any]]) -> InvalidInput:
    """The refusal for what pydantic found wrong with a request."""
    # Where a value may take several shapes, the deepest complaint is about the one meant.
    fault = max(faults, key=lambda fault: len(fault["loc"]))
    names = ["body", *filter(str.isidentifier, map(str, fault["loc"]))]
    return InvalidInput("bad_request", field=printable(names[-1], 40), reason=fault["msg"][:300])
