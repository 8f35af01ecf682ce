"""From a typed question to a ruling."""

from yatzy.engine import InvalidInput, Rules
from yatzy.i18n import Language
from yatzy.referee.rulings import Ruling
from yatzy.referee.wording import BASE_GAMES, CLASSIC, wording

MAX_QUESTION_LENGTH = 500


def ask(question: str, rules: Rules = CLASSIC, language: Language = "en") -> Ruling:
    """Rule on a question in Danish or English, and answer in `language`."""
    if len(question) > MAX_QUESTION_LENGTH:
        raise InvalidInput("question_too_long", limit=MAX_QUESTION_LENGTH)
    # Matching needs NumPy and the stemmers, which the rule book and the sheet can do without.
    from yatzy.referee.answering import answer

    return answer(question, wording(rules, language))


def warm_up() -> None:
    """Do now the work that would otherwise delay the first answers."""
    for game in BASE_GAMES:
        ask("bonus", game)
