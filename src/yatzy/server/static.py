"""The scripts, styles and pictures."""

from mimetypes import MimeTypes

from fastapi import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope


class Static(StaticFiles):
    """Takes each file's type from Python's own table.

    The Windows registry may call a script or a style plain text, which browsers then refuse.
    """

    def __init__(self) -> None:
        super().__init__(packages=[("yatzy.web", "static")])
        self._types = MimeTypes()
        self._types.add_type("text/javascript", ".js")

    async def get_response(self, path: str, scope: Scope) -> Response:
        """The file at `path`."""
        response = await super().get_response(path, scope)
        kind = self._types.guess_type(path)[0]
        if kind and "content-type" in response.headers:
            response.headers["content-type"] = kind + "; charset=utf-8" * kind.startswith("text/")
        return response
