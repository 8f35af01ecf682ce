"""From a typed question to a ruling."""

from difflib import get_close_matches

from yatzy.engine import InvalidInput, Rules
from yatzy.i18n import LANGUAGES, Language
from yatzy.referee.rulings import Ruling, Suggestion, ruling_on, topic_question
from yatzy.referee.topics import DISPUTES, points
from yatzy.referee.wording import BASE_GAMES, CLASSIC, wording

MAX_QUESTION_LENGTH = 500


def ask(question: str, rules: Rules = CLASSIC, language: Language = "en") -> Ruling:
    """Rule on a question in Danish or English, and answer in `language`."""
    if len(question) > MAX_QUESTION_LENGTH:
        raise InvalidInput("question_too_long", limit=MAX_QUESTION_LENGTH)
    known = {topic_question(name, rules, each): name for name in points() for each in LANGUAGES}
    for match in get_close_matches(question, known, n=1, cutoff=0.7):
        return ruling_on(known[match], rules, language)
    nearest = tuple(Suggestion(name, topic_question(name, rules, language)) for name in DISPUTES)
    return Ruling(None, reason=wording(rules, language)("referee.unsure"), suggestions=nearest)


def warm_up() -> None:
    """Do now the work that would otherwise delay the first answer."""
    for game in BASE_GAMES:
        ask("bonus", game)
