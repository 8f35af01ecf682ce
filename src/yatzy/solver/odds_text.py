"""A chance, and the dice that it is for, in words. The coach and the referee share them."""

from fractions import Fraction
from typing import Literal

from yatzy.engine import Dice, Rules
from yatzy.i18n import Words

# As many as in 125/216 or 1/46656. A longer fraction tells a person less than the percentage.
_FRACTION_DIGITS = 6


def percent_text(chance: Fraction, words: Words, decimals: int = 1) -> str:
    """Such as "4,6 %". It takes more decimals rather than round to a certainty."""
    if chance.denominator == 1:
        return words.percent(chance.numerator)
    while round(100 * chance, decimals) in (0, 100):
        decimals += 1
    digits = str(round(100 * chance * 10**decimals)).zfill(decimals + 1)
    value = f"{digits[:-decimals]}{words('format.decimal_mark')}{digits[-decimals:]}"
    return words("format.percent", value=value)


def fraction_text(chance: Fraction) -> str:
    """Such as "11/36". Empty for what is certain or impossible, or too long to take in."""
    is_short = len(f"{chance.numerator}{chance.denominator}") <= _FRACTION_DIGITS
    return str(chance) if chance.denominator > 1 and is_short else ""


def one_in_text(chance: Fraction, words: Words) -> str:
    """Such as "cirka 1 ud af 22". Empty where the chance is too large to be said that way."""
    if not 0 < chance <= Fraction(1, 4):
        return ""
    return words(
        "odds.one_in" if chance.numerator == 1 else "odds.about_one_in", n=round(1 / chance)
    )


def premise_text(rules: Rules, dice: Dice, rolls: int, words: Words) -> tuple[str, str]:
    """What a list of chances starts from, and how the rest of the turn is taken to be played."""
    if not dice:
        return words("odds.from_start", count=rolls), words("odds.alone")
    if len(dice) == rules.dice:
        return words("odds.from_dice", dice=dice, count=rolls), words("odds.alone")
    later = "last" if rolls == 1 else "locked" if rules.locked_dice else "free"
    rest = words("odds.kept.rest", count=rules.dice - len(dice))
    return words("odds.from_kept", dice=dice, count=rolls), f"{rest} {words(f'odds.kept.{later}')}"


def faces_text(form: Literal["the", "some"], face: int, count: int, words: Words) -> str:
    """Such as "de to seksere" or "to seksere"."""
    names = f"coach.dice.{'the_' * (form == 'the')}{'single' if count == 1 else 'plural'}"
    return words(
        f"coach.dice.{form}",
        count=count,
        number=words("coach.dice.numbers").split()[count - 1],
        faces=words(names).split()[face - 1],
    )


def at_least_text(face: int, count: int, rules: Rules, words: Words) -> str:
    """Such as "mindst tre seksere"."""
    dice = faces_text("some", face, count, words)
    return dice if count == rules.dice else words("coach.aim.faces", dice=dice)
