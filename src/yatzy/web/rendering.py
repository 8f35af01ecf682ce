"""Jinja, and the answer that a template makes."""

import re
from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from importlib import import_module
from types import CodeType
from typing import Any, Protocol, cast

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse, Response

from yatzy.engine import FACES, PRESETS, YATZY
from yatzy.engine.boxes import picture
from yatzy.i18n import LANGUAGES, Language, Words
from yatzy.i18n.language import about
from yatzy.records.model import day_of, local
from yatzy.web.site import Visit

# By template name. The languages share these, and the phone app is built with them all.
COMPILED_TEMPLATES: dict[str, CodeType | None] = {}


# For a drawing of a table. Its devices are drawn for one after another, and so get the same one.
shared = lru_cache(maxsize=32)


class _SharedCode(BytecodeCache):
    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = COMPILED_TEMPLATES.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        COMPILED_TEMPLATES[bucket.key] = bucket.code


@lru_cache(maxsize=64)
def _qr_code(link: str) -> Markup:
    import segno

    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


class _Wording:
    """The coach's sentences, which load when a template first uses one."""

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module("yatzy.coach.wording"), name)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of mappings is slow, and every `import` in a template walks it."""
        return {**self.globals, **(d or {})}


@cache
def _environment(language: Language) -> Environment:
    """One per language, so that imported macros see their words without being handed them."""
    environment = _Environment(
        loader=PackageLoader("yatzy.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_SharedCode(),
    )
    # Jinja copies the globals for every drawing, so those that no template uses are dropped.
    environment.globals = {
        "range": range,
        "dict": dict,
        "t": Words(language),
        "languages": {code: about(code)["name"] for code in LANGUAGES},
        "FACES": FACES,
        "PRESETS": PRESETS,
        "YATZY": YATZY,
        "wording": _Wording(),
        "local": local,
        "day_of": day_of,
        "picture": picture,
        "qr_code": _qr_code,
    }
    # Caches a macro that is called many times a move and depends on its arguments alone.
    environment.filters["remembered"] = lambda macro: lru_cache(maxsize=2048)(macro)
    return environment


def compile_templates() -> None:
    """Compile them all now, since doing so on first use would hold up every table."""
    for environment in map(_environment, LANGUAGES):
        for name in environment.list_templates():
            environment.get_template(name)


def render(words: Words, template: str, **values: Any) -> str:
    """A template's HTML in one language."""
    return _environment(words.language).get_template(template).render(values)


class _Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


@cache
def macros(words: Words, template: str) -> _Macros:
    """A template's macros in one language."""
    return cast(_Macros, _environment(words.language).get_template(template).module)


def page(visit: Visit, template: str, *, status: int | None = None, **values: Any) -> Response:
    """A whole page, or only its content for a panel. With an `error`, the status is 422."""
    request = visit.request
    in_table = re.match("/t/[0-9a-f]+", request.scope["path"])
    query = [(name, value) for name, value in request.query_params.multi_items() if name != "lang"]
    html = render(
        visit.words,
        template,
        layout="panel.html" if "x-panel" in request.headers else "base.html",
        in_panel="x-panel" in request.headers,
        path=request.scope["path"],
        # Pages that also exist within a table link onwards within it.
        root=in_table[0] if in_table and status != 404 else "",
        is_household=visit.is_household,
        is_peer=visit.is_peer,
        phone_switch=visit.phones,
        query_without_language=query,
        **values,
    )
    return HTMLResponse(html, status or (422 if values.get("error") else 200))


def redirect(url: str) -> Response:
    """Send the browser on, with a GET."""
    return RedirectResponse(url, 303)
