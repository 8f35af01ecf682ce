"""The options and the history that the commands share."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import typer

from yatzy.engine import InvalidInput
from yatzy.i18n import LANGUAGES, Language, Words, from_locale
from yatzy.i18n.language import language_called

if TYPE_CHECKING:
    from yatzy.store.loading import Loader


def language_in(arguments: Sequence[str]) -> Language:
    """The language that `--lang` asks for, or the locale's."""
    parts = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [value for flag, value in pairwise(parts) if flag == "--lang"]
    return (language_called(asked[-1]) if asked else None) or from_locale()


# Help texts are fixed when the commands are declared, before Typer has read any option.
HELP = Words(language_in(sys.argv))

RulesOption = Annotated[str, typer.Option("--rules", metavar="RULESET", help=HELP("cli.rules"))]
LangOption = Annotated[
    Language | None, typer.Option("--lang", metavar="|".join(LANGUAGES), help=HELP("cli.lang"))
]
JsonOption = Annotated[bool, typer.Option("--json", help=HELP("cli.json"))]
DiceArgument = Annotated[list[str], typer.Argument(metavar="DICE", help=HELP("cli.dice"))]


def words_for(lang: Language | None) -> Words:
    """The words of the language that `--lang` gave, or else the locale's."""
    return Words(language_called(lang) or lang) if lang else HELP


@contextmanager
def open_history() -> Iterator["Loader"]:
    """The data folder's history, to read. Raises `InvalidInput` if the folder is a file."""
    from yatzy.history.queries import games_on_offer, history_in
    from yatzy.server.moving import games_home

    home = games_home()
    # A file would pass for an empty history, whose export could replace a real backup.
    if os.path.isfile(home):  # noqa: PTH113 - Path.is_file can raise
        raise InvalidInput("data_not_a_folder", path=home)
    with history_in(home) as history:
        if count := games_on_offer(history.database):
            print(HELP("cli.rescue.on_offer", count=count), file=sys.stderr)
        yield history
