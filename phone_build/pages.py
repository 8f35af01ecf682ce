"""The pages that need no Python on the phone: the shell's, the rule book and the five disputes."""

import json
import re
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from phone_build.tools import PACKAGE
from yatzy import referee
from yatzy.engine import PRESETS, Rules
from yatzy.i18n import LANGUAGES, Words
from yatzy.i18n.catalogue import catalogue
from yatzy.web.rendering import render

_FELT = "#15503f"


def write_shell(site: Path) -> None:
    """The page that starts the app, and the manifest by which it is installed."""
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    source = (PACKAGE / "phone" / "templates" / "index.html").read_text(encoding="utf-8")
    html = environment.from_string(source).render(languages=list(map(Words, LANGUAGES)))
    (site / "index.html").write_text(html, encoding="utf-8")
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


def shell_words() -> dict[str, dict[str, object]]:
    """For each language, the shell's texts and the codes that browsers know it by."""
    return {
        language: {
            "known_as": [language, *Words(language)("language.known_as").split()],
            **{
                key.removeprefix("phone."): text
                for key, text in catalogue(language).items()
                if key.startswith("phone.")
            },
        }
        for language in LANGUAGES
    }


def write_reading(site: Path) -> None:
    """In a folder for each language: the rule book of each game, and the five disputes."""
    for words in map(Words, LANGUAGES):
        language = words.language
        rulings = {topic: referee.ruling_on(topic, Rules(), language) for topic in referee.DISPUTES}
        _write(site, words, "disputes.html", "plain/disputes.html", rulings=rulings)
        for base in PRESETS:
            rules = Rules(base=base)
            book = referee.rule_book(rules, language)
            _write(site, words, _book(base), "rule_book.html", rules=rules, book=book)


def _book(base: str) -> str:
    return "rules.html" if base == Rules().base else f"rules-{base}.html"


def _write(site: Path, words: Words, name: str, template: str, **values: object) -> None:
    frame = {"layout": "plain/layout.html", "root": "", "is_household": True, "file": name}
    html = render(words, template, **frame, **values)
    html = re.sub(r'href="/rules\?rules=([\w-]+)"', lambda found: f'href="{_book(found[1])}"', html)
    html = html.replace('href="/static/', 'href="../static/').replace('href="/', 'href="../#/')
    (site / words.language).mkdir(exist_ok=True)
    (site / words.language / name).write_text(html, encoding="utf-8")
