"""The referee, the rule book and tonight's rule sheet, all worded from the rules in force."""

from yatzy.referee.asking import ask, warm_up
from yatzy.referee.book import BoxRow, RuleBook, rule_book
from yatzy.referee.rulings import Ruling, ruling_on, topic_question
from yatzy.referee.tonight import Dispute, Sheet, disputes, sheet
from yatzy.referee.topics import DISPUTES

__all__ = [
    "DISPUTES", "BoxRow", "Dispute", "RuleBook", "Ruling", "Sheet", "ask", "disputes",
    "rule_book", "ruling_on", "sheet", "topic_question", "warm_up",
]  # fmt: skip
