"""From a typed question to a ruling."""

import gc
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from yatzy.engine import Game, InvalidInput, Rules
from yatzy.engine.errors import check_items
from yatzy.i18n import Language, Words
from yatzy.referee.answering import answer
from yatzy.referee.rulings import Ruling
from yatzy.referee.table import Table
from yatzy.referee.wording import BASE_GAMES, CLASSIC, wording

MAX_QUESTION_LENGTH = 500


def ask(
    question: str,
    rules: Rules | str | Game = CLASSIC,
    language: Language = "en",
    *,
    seats: Collection[int] | None = None,
    names: Sequence[str] = (),
    hides_totals: bool = False,
) -> Ruling:
    """Rule on a question in any of the languages, and answer in `language`.

    Given a game in place of `rules`, the referee sees its turn, dice and pads. The asker then
    plays `seats`, by default all of them. With `hides_totals` it does not say who leads until the
    game is over. Raises `InvalidInput`, as for too long a question.
    """
    if not isinstance(question, str):
        raise InvalidInput("bad_argument", name="question", value=question)
    if len(question) > MAX_QUESTION_LENGTH:
        raise InvalidInput("question_too_long", limit=MAX_QUESTION_LENGTH)
    text, table = wording(rules.rules if isinstance(rules, Game) else rules, language), None
    if isinstance(rules, Game):
        seats = check_items(rules.order if seats is None else seats, int, "seats")
        for seat in seats:
            rules.player(seat)
        names = check_items(names, str, "names") or rules.names
        named = _asked_about(question, names[: len(rules.players)], text.words)
        table = Table(rules, named or seats, names, text, hides_totals, is_named=bool(named))
    return replace(answer(question, text, table), asked=question)


def _asked_about(question: str, names: Sequence[str], words: Words) -> list[int]:
    """The one player whom a question names, unless it also says "I"."""
    typed = " ".join(["", *re.findall(r"\w+", question.casefold()), ""])
    if set(typed.split()) & set(words("referee.table.first_person").split()):
        return []
    spelled = (" ".join(re.findall(r"\w+", name.casefold())) for name in names)
    named = [seat for seat, name in enumerate(spelled) if re.search(f" {name}s? ", typed)]
    return named if len(named) == 1 else []


@cache
def warm_up() -> None:
    """Do now the work that would otherwise delay the first answers."""
    for game in BASE_GAMES:
        ask("bonus", game)
    # All that loading makes a full collection due, which would stall an answer.
    gc.collect()
