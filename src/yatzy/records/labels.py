"""What people call the rows and columns of a pad, and the computer players."""

import re
import unicodedata
from functools import cache, lru_cache

from yatzy.engine import PRESETS
from yatzy.i18n import LANGUAGES, Words
from yatzy.records.model import LEVELS, Level

BOX_IDS = frozenset(box.id for preset in PRESETS.values() for box in preset.boxes)

# The rows that are not boxes. A plain SUM is told from its place on the pad.
SUM, UPPER, LOWER, BONUS, EXTRA = "sum", "upper", "lower", "bonus", "extra"
LEFT, COMPUTER = "left", "computer"

# Beside the product's own names. Number words and digits are alike, so `2 par` is `To par`.
_SPELLINGS = {
    "ones": "aces, ettere, ettor, ⚀",
    "twos": "deuces, tvåor, ⚁",
    "threes": "treor, ⚂",
    "fours": "fyror, ⚃",
    "fives": "femmor, femere, ⚄",
    "sixes": "sexor, sexere, ⚅",
    "one_pair": "par, pair, a pair, ett par, 2 ens, 2 of a kind",
    "two_pairs": "2 pair, två par, 2x2 ens",
    "three_pairs": "3 pair, 3x2 ens",
    "three_of_a_kind": "3 kind, 3 alike, 3 like, tretal, triss, trips",
    "four_of_a_kind": "4 kind, 4 alike, 4 like, fyrtal",
    "five_of_a_kind": "5 kind, 5 alike, 5 like, femtal",
    "small_straight": "lille, lav, small, sm straight, low straight, lav straight, liten straight",
    "large_straight": "stor, høj, large, lg straight, lrg straight, big straight, high straight, "
    "høj straight, store straight",
    "full_straight": "royal straight, hel straight, cameron",
    "full_house": "fuldt hus, fuld hus, fullt hus, house, kåk",
    "two_triples": "2x3 ens, 2x3, 2 gange 3, 3+3 ens, 2 triplets, 2x3 of a kind, villa",
    "tower": "torn, 4+2 ens",
    "chance": "chancen, chans, sjanse",
    "yatzy": "yatsy, yatzi, yatzee, yahtzy, yazty, maxi yatzy, maxiyatzy",
}
_NUMBER_WORDS = {
    word: str(number)
    for words in ("et to tre fire fem seks", "one two three four five six", "en")
    for number, word in enumerate(words.split(), start=1)
}
_SUM_WORDS = "sum|total|ialt|resultat|samlet|score$|points?$"
_OTHER_ROWS = {
    EXTRA: r"(yahtzee|yatzy)bonus|bonusyahtzee|(ekstra|extra)yahtzee",
    BONUS: "bonus|(?!.*(sum|total|ialt)).*bonus",
    UPPER: rf"(?=.*(ovre|oeverst|overst|oevre|upper|top))(.*({_SUM_WORDS}|del|section))",
    LOWER: rf"(?=.*(nedre|nederst|lower|bottom))(.*({_SUM_WORDS}|del|section))",
    SUM: rf"(sub|del|mellem|grand|slut|final|points?)?({_SUM_WORDS})",
    LEFT: "gikundervejs$|leftearly$",
    COMPUTER: "computer$",
}
_ACROSS_PLAYERS = {"sum", "total", "ialt", "samlet", "gennemsnit", "snit", "average", "mean"}
_ASIDE = re.compile(
    r".*(max|maks|mulig|hojest|best|possible|point|score|værdi|value).*"
    r"|nr|no|id|index|row|unnamed\d*|"
)


def box_or_row(text: str) -> str | None:
    """The id of the box that `text` names, one of the other kinds of row, or None."""
    return _meaning(text) if 0 < len(text) <= 80 else None


def box_named(text: str) -> str | None:
    """The id of the box, in any game, that the whole of `text` is a spelling of."""
    return _boxes().get(squeeze(text))


def level_named(text: str) -> Level | None:
    """A computer player's level, by its name in either language."""
    for level in LEVELS:
        if squeeze(text) in (squeeze(Words(language)(f"level.{level}")) for language in LANGUAGES):
            return level
    return None


def may_head_an_aside(text: str) -> bool:
    """Whether this could head a column of maximum points, line numbers or the like."""
    return _ASIDE.fullmatch(squeeze(text[:80])) is not None


def heads_a_total(text: str) -> bool:
    """Whether this heads a column that adds up or averages the players."""
    return squeeze(text) in _ACROSS_PLAYERS


def squeeze(text: str) -> str:
    """`text` without case, accents, spaces, punctuation and remarks in brackets."""
    plain = re.sub(r"\([^()]*\)", " ", text.casefold().replace("´", "'"))
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", plain))
    plain = plain.replace("ø", "o").replace("×", "x").replace("*", "x")
    joined = "".join(_NUMBER_WORDS.get(word, word) for word in re.findall(r"[^\W_]+|[⚀-⚅]", plain))
    return re.sub("str(aigth|aigt|aith|ait|eight|eet)|stege", "straight", joined).replace("aa", "a")


@lru_cache(maxsize=4096)
def _meaning(text: str) -> str | None:
    # `7. Et par` and `Lille straight 15 point` carry more than the name.
    label = squeeze(re.sub(r"^\d+[.)]\s+", "", text))
    bare = re.sub(r"(?<=\D)\d+(p|pts|points?)?$", "", label)
    for spelling in (label, bare):
        if spelling in _boxes():
            return _boxes()[spelling]
    return next((kind for kind, form in _OTHER_ROWS.items() if re.match(form, label)), None)


@cache
def _boxes() -> dict[str, str]:
    spellings = {}
    for box in {box for preset in PRESETS.values() for box in preset.boxes}:
        names = [box.id, *(Words(language).box(box) for language in LANGUAGES)]
        names += filter(None, _SPELLINGS.get(box.id, "").split(", "))
        if box.face:
            names += [f"{box.face}{ending}" for ending in ("", "ere", "er", "s", "re", "erne")]
        spellings.update(dict.fromkeys(map(squeeze, names), box.id))
    return spellings
