"""The referee, the rule book and tonight's rule sheet, all worded from the rules in force."""

from yatzy.referee.asking import MAX_QUESTION_LENGTH, ask, warm_up
from yatzy.referee.book import BoxRow, Comparison, RuleBook, Section, rule_book
from yatzy.referee.rulings import Ruling, ruling_on, topic_question
from yatzy.referee.tonight import Dispute, Line, Sheet, disputes, sheet
from yatzy.referee.topics import DISPUTES

__all__ = [
    "DISPUTES", "MAX_QUESTION_LENGTH", "BoxRow", "Comparison", "Dispute", "Line", "RuleBook",
    "Ruling", "Section", "Sheet", "ask", "disputes", "rule_book", "ruling_on", "sheet",
    "topic_question", "warm_up",
]  # fmt: skip
