from yatzy.engine import HOUSE_RULES, PRESETS


def _spellings(rule):
    if rule.values is None:
        return [rule.name]
    values = (rule.values[0], rule.values[-1]) if isinstance(rule.values, range) else rule.values
    return [rule.spell(value) for value in values]


# The base games, then every house rule at its extremes in the first game that it suits.
BASES = list(PRESETS)
WITH_HOUSE_RULES = [
    *(
        f"{rule.bases[0]}+{spelled}"
        for rule in HOUSE_RULES.values()
        for spelled in _spellings(rule)
    ),
    "yahtzee+forced",
    "classic+five-as-house+four-as-two-pairs+locked-dice+upper-first+bonus-at=42",
]
RULESETS = BASES + WITH_HOUSE_RULES
