"""What house rules are worth to a perfect player."""

from yatzy.coach.results import RuleWorth
from yatzy.engine import InvalidInput, Rules
from yatzy.solver import value_table

# Six dice take too long to solve while someone is choosing rules.
MAX_WORTH_DICE = 5


def rule_worth(rules: Rules | str) -> RuleWorth:
    """Solves `rules` and their base game, unless that is done already.

    Raises `InvalidInput` for six dice.
    """
    rules = Rules.parse(rules)
    if rules.dice > MAX_WORTH_DICE:
        raise InvalidInput("worth_five_dice")
    return RuleWorth.of(rules, lambda each: value_table(each).expected)
