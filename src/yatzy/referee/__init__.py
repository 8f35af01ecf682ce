"""The referee, the rule book and tonight's rule sheet, all worded from the rules in force."""

from yatzy.referee.questions import ask, warm_up
from yatzy.referee.rulebook import BoxRow, Dispute, RuleBook, RuleSheet, disputes, rule_book, sheet
from yatzy.referee.rulings import Ruling, ruling_on, topic_question
from yatzy.referee.topics import DISPUTES

__all__ = [
    "DISPUTES",
    "BoxRow",
    "Dispute",
    "RuleBook",
    "RuleSheet",
    "Ruling",
    "ask",
    "disputes",
    "rule_book",
    "ruling_on",
    "sheet",
    "topic_question",
    "warm_up",
]
