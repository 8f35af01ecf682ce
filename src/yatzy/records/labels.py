"""What people call the rows and columns of a scorecard, and the computer players."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from yatzy.engine import PRESETS, YATZY, Rules
from yatzy.engine.errors import close_match
from yatzy.i18n import LANGUAGES, Words
from yatzy.records.model import LEVELS, Level
from yatzy.records.vocabulary import listed, numbered, squeeze, tokens, words

BOX_IDS = frozenset(box.id for preset in PRESETS.values() for box in preset.boxes)
UPPER_IDS = frozenset(box.id for box in Rules().upper_boxes)

# The rows of sums. A plain SUM is told from its place on the scorecard; a PART may be any sum.
SUM, PART, UPPER, LOWER, BONUS, EXTRA = "sum", "part", "upper", "lower", "bonus", "extra"
SUMS = (SUM, PART, UPPER, LOWER, BONUS, EXTRA)
# The rows that say something of each player, and the texts that export labels them with.
LEFT, COMPUTER, EXTRA_ROLL = "left", "computer", "extra-roll"
_PLAYER_ROWS = {LEFT: "records.left", COMPUTER: "records.computer", EXTRA_ROLL: "rule.extra-roll"}
# The headings of a log. A NUMBER may count games or lines.
NAME, GAME, NUMBER, DATE, BOX, REMARK = "name", "game", "number", "date", "box", "remark"
HEADINGS = (NAME, GAME, NUMBER, DATE, BOX, REMARK)

_LONGEST_LABEL = 80
_SHORTEST_ABBREVIATION = 4


def box_or_row(text: str) -> str | None:
    """The id of the box that `text` names, one of the other kinds of row, or None."""
    return _meaning(text) if 0 < len(text) <= _LONGEST_LABEL else None


def may_be_a_box(text: str) -> bool:
    """A quick no for most other text: it does not begin as any box's name does."""
    return 0 < len(text) <= _LONGEST_LABEL and _begins_as_a_box(text)


def box_named(text: str) -> str | None:
    """The id of the box, in any game, that the whole of `text` is a spelling of."""
    return _boxes().get(squeeze(text))


def box_close_to(text: str, box_ids: Collection[str]) -> str | None:
    """The one of these boxes whose name `text` looks like a misspelling of, if any."""
    names = {"".join(name): box_id for name, box_id in _names() if box_id in box_ids}
    return names.get(close_match("".join(tokens(text[:_LONGEST_LABEL])), names) or "")


def second_meaning(text: str) -> str | None:
    """The box that `text` names on a scorecard that has another row for its usual box."""
    named = (box for box in BOX_IDS if squeeze(text) in listed("second_meanings", box))
    return next(named, None)


def level_named(text: str) -> Level | None:
    """A computer player's level, by its name in any of the product's languages."""
    return next((level for level in LEVELS if squeeze(text) in own_words(f"level.{level}")), None)


@cache
def own_words(key: str) -> frozenset[str]:
    """One of the product's texts in each of its languages, squeezed."""
    return frozenset(squeeze(Words(language)(key)) for language in LANGUAGES)


def is_numbered(text: str, heading: str) -> bool:
    """Whether this is such a heading with a number: `Player 3`, `Game #2` or `2. Spiel`."""
    parts = tokens(text[:_LONGEST_LABEL])
    rest = [part for part in parts if not part.isdecimal()]
    return len(rest) == len(parts) - 1 and "".join(rest) in words(heading)


def may_head_an_aside(text: str) -> bool:
    """Whether this could head a column of maximum points, line numbers or the like."""
    label = squeeze(text[:_LONGEST_LABEL])
    return not label or label.rstrip("0123456789") in words(NUMBER) or _has(label, "aside")


def heads_a_total(text: str) -> bool:
    """Whether this heads a column that adds up or averages the players."""
    return squeeze(text[:_LONGEST_LABEL]) in words("across")


@lru_cache(maxsize=4096)
def _begins_as_a_box(text: str) -> bool:
    parts = tokens(text)
    # A line number or words run together hide the beginning.
    if (
        not parts
        or not text[0].isalpha()
        or not (text[1:].islower() or text.istitle() or text.isupper())
    ):
        return True
    return parts[0] in _beginnings()


@cache
def _beginnings() -> set[str]:
    whole = {name[:end] for name in _boxes() for end in range(1, len(name) + 1)}
    return whole | {word for word, _ in numbered("numbers")}


@lru_cache(maxsize=4096)
def _meaning(text: str) -> str | None:
    # `7. Et par` has a line number, and `ThreeOfKind` no spaces.
    unnumbered = re.sub(r"^\d+[.)]\s+", "", text)
    parts = tokens(re.sub("(?<=[a-z])(?=[A-Z])", " ", unnumbered))
    label = squeeze(unnumbered)
    return (
        _boxes().get(label)
        or _described_box(parts)
        or _other_row(label, text)
        or _abbreviated_box(parts, text)
    )


def _described_box(parts: list[str]) -> str | None:
    """`Hus - 3 og 2 ens` and `Lille straight 15 point` say more than the name."""
    for length in range(min(len(parts), 6), 0, -1):
        name = squeeze(" ".join(parts[:length]))
        if name in _boxes() and not name.isdecimal():
            rest = map(squeeze, parts[length:])
            return _boxes()[name] if all(map(_describes, rest)) else None
    return None


def _describes(word: str) -> bool:
    if word.isdecimal():
        return int(word) <= 100 or word in "123456"
    return word in words("description") or word in _boxes()


def _abbreviated_box(parts: list[str], text: str) -> str | None:
    """`Kl. Str.` is the one box with a name whose words begin so."""
    if len("".join(parts)) < _SHORTEST_ABBREVIATION or (len(parts) == 1 and "." not in text):
        return None
    alike = _by_initials().get(_initials(parts), ())
    found = {box_id for name, box_id in alike if all(map(str.startswith, name, parts))}
    return found.pop() if len(found) == 1 else None


def _other_row(label: str, text: str) -> str | None:
    if heading := next((kind for kind in HEADINGS if label in words(kind)), None):
        return heading
    if text == "#":
        return NUMBER
    if kind := next((kind for kind, key in _PLAYER_ROWS.items() if label in own_words(key)), None):
        return kind
    is_sum = _has(label, "sum") or label.endswith(tuple(words("points")))
    if (_has(label, "bonus") or _has(label, "extra")) and _yatzy().search(label):
        return EXTRA
    if _has(label, "bonus") and (label.startswith(tuple(words("bonus"))) or not is_sum):
        return BONUS
    for half in (UPPER, LOWER):
        if label in words(half) or (_has(label, half) and (is_sum or _has(label, "part"))):
            return half
    if is_sum:
        return PART if _has(label, "bonus") or _has(label, "part") else SUM
    return None


def _has(label: str, key: str) -> bool:
    return any(word in label for word in words(key))


def _initials(parts: list[str]) -> str:
    return "".join(part[0] for part in parts)


def _spellings() -> Iterator[tuple[str, str]]:
    for box in dict.fromkeys(box for preset in PRESETS.values() for box in preset.boxes):
        own = (Words(language).box(box) for language in LANGUAGES)
        for name in (box.id, *own, *listed("boxes", box.id), *[str(box.face)] * box.is_upper):
            yield name, box.id


@cache
def _names() -> list[tuple[list[str], str]]:
    return [(tokens(name), box_id) for name, box_id in dict(_spellings()).items()]


@cache
def _boxes() -> dict[str, str]:
    run_together = {"".join(name): box_id for name, box_id in _names()}
    return run_together | {squeeze(" ".join(name)): box_id for name, box_id in _names()}


@cache
def _by_initials() -> dict[str, list[tuple[list[str], str]]]:
    index = defaultdict(list)
    for name, box_id in _names():
        index[_initials(name)].append((name, box_id))
    return dict(index)


@cache
def _yatzy() -> re.Pattern[str]:
    return re.compile("|".join(name for name, box_id in _boxes().items() if box_id == YATZY))
