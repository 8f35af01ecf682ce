"""The pages that need no Python on the phone: the shells, the rule book and the five disputes."""

import json
import re
from base64 import b64encode
from functools import partial
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from phone_build.tools import PACKAGE
from yatzy import referee
from yatzy.engine import PRESETS, Rules
from yatzy.i18n import LANGUAGES, Words
from yatzy.i18n.catalogue import catalogue
from yatzy.web.rendering import render

_FELT = "#15503f"


def write_guest_page(site: Path, address: str, relays: list[str]) -> None:
    """Its script is moved into it, so that the two cannot be of different versions."""
    script = (site / "join.js").read_text(encoding="utf-8")
    (site / "join.js").unlink()
    digest = b64encode(sha256(script.encode()).digest()).decode()
    _write_own(site, "join.html", address=address, relays=relays, script=script, digest=digest)


def _write_own(site: Path, name: str, **values: object) -> None:
    environment = Environment(
        loader=PackageLoader("yatzy.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    source = (PACKAGE / "phone" / "templates" / name).read_text(encoding="utf-8")
    languages = list(map(Words, LANGUAGES))
    # Every link leads to one of these pages, whatever the language of those who share it.
    description = " ".join(words("preview.app") for words in languages)
    html = environment.from_string(source).render(
        languages=languages, description=description, **values
    )
    (site / name).write_text(html, encoding="utf-8")


def write_shell(site: Path, address: str, relays: list[str]) -> None:
    """The page that starts the app, and the manifest by which it is installed."""
    _write_own(site, "index.html", address=address, relays=relays)
    icons = [
        {"src": f"icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": "Yatzy",
        "short_name": "Yatzy",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "theme_color": _FELT,
        "background_color": _FELT,
        "icons": icons,
    }
    (site / "manifest.json").write_text(json.dumps(manifest))


def shell_words(section: str) -> dict[str, dict[str, object]]:
    """For each language, the texts in a section, and the codes that browsers know it by."""
    return {
        language: {
            "known_as": [language, *Words(language)("language.known_as").split()],
            **{
                key.removeprefix(f"{section}."): text
                for key, text in catalogue(language).items()
                if key.startswith(f"{section}.")
            },
        }
        for language in LANGUAGES
    }


def write_reading(site: Path, address: str) -> None:
    """In a folder for each language: the rule book of each game, and the five disputes."""
    for words in map(Words, LANGUAGES):
        language = words.language
        rulings = {topic: referee.ruling_on(topic, Rules(), language) for topic in referee.DISPUTES}
        _write(site, address, words, "disputes.html", "plain/disputes.html", rulings=rulings)
        for base in PRESETS:
            rules = Rules(base=base)
            book = referee.rule_book(rules, language)
            _write(site, address, words, _book(base), "rule_book.html", rules=rules, book=book)


def _book(base: str) -> str:
    return "rules.html" if base == Rules().base else f"rules-{base}.html"


def _write(
    site: Path, address: str, words: Words, name: str, template: str, **values: object
) -> None:
    frame = {"layout": "plain/layout.html", "root": "", "is_household": True, "file": name}
    published = {"site": address, "file": f"{words.language}/{name}"}
    html = render(words, template, published=published, **frame, **values)
    html = re.sub(r'\b(href|action)="(/[^"]*)"', partial(_relinked, words.language), html)
    (site / words.language).mkdir(exist_ok=True)
    (site / words.language / name).write_text(html, encoding="utf-8")


def _relinked(language: str, found: re.Match[str]) -> str:
    """One of the app's addresses, as it is reached from a plain page without changing language."""
    attribute, url = found.groups()
    if url.startswith("/static/"):
        return f'{attribute}="..{url}"'
    if book := re.fullmatch(r"/rules\?rules=([\w-]+)", url):
        return f'{attribute}="{_book(book[1])}"'
    return f'{attribute}="../#{url}{"&amp;" if "?" in url else "?"}lang={language}"'
