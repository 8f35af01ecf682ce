"""From a typed line to what the player wants. Every language works, whichever one is shown."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache

from yatzy.engine import Box, Dice, InvalidInput, Rules, check_dice, parse_dice
from yatzy.i18n import FALLBACK, LANGUAGES, Language, Words
from yatzy.i18n.catalogue import catalogue
from yatzy.records.labels import BOX_IDS, box_or_row, level_named, own_words
from yatzy.records.model import LEVELS, Level
from yatzy.records.names import name_key
from yatzy.records.vocabulary import squeeze

VERBS = tuple(
    key.removeprefix("typed.verb.") for key in catalogue(FALLBACK) if key.startswith("typed.verb.")
)
# Unicode does not see these as letters with accents.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "ø": "o"})
_SHORTEST_BEGINNING = 2
# An imported label may have a number that is ignored. A typed number may be points.
_STRAY_NUMBER = re.compile(r"[^\W\dx]\W*\d+\W*(p|pts)?$|^\d+\.\s")
MAX_LINE_LENGTH = 600

_TAKE_NOTHING = ("pad", "rules", "abandon", "rematch", "quit")
_STRIKE_MARKS = {"-", "–", "x"}
_LONGEST_POINTS = 3


def fold(text: str) -> str:
    """Alike for `Slå`, `slaa` and `sla`, since not every keyboard has Nordic letters."""
    plain = unicodedata.normalize("NFD", text.casefold()).translate(_PLAIN_LETTERS)
    return re.sub(r"[\W_]", "", plain).replace("aa", "a")


def words_in(kind: str, language: Language) -> list[str]:
    """One language's words under a key such as `yes` or `verb.roll`."""
    return catalogue(language)[f"typed.{kind}"].split(", ")


@cache
def typed_words(kind: str) -> frozenset[str]:
    """Every language's words under a key."""
    return frozenset(word for language in LANGUAGES for word in words_in(kind, language))


def split_verb(line: str) -> tuple[str | None, str]:
    """The verb that the line begins with, in two words or one, and what follows it."""
    for beginning in (r"[^\s0-9:]+\s+[^\s0-9:]+", r"[^\s0-9:]+"):
        found = re.match(beginning, line)
        if found and (verb := _verbs().get(_spelling(found[0]))):
            return verb, line[found.end() :].lstrip(": \t")
    return None, line


def _spelling(phrase: str) -> tuple[str, ...]:
    return tuple(map(fold, phrase.split()))


@cache
def _verbs() -> dict[tuple[str, ...], str]:
    return {_spelling(phrase): verb for verb in VERBS for phrase in typed_words(f"verb.{verb}")}


@cache
def names_of(box: Box, languages: tuple[Language, ...] = LANGUAGES) -> tuple[str, ...]:
    """The box's name in each of the languages."""
    return tuple(Words(language).box(box) for language in languages)


def find_box(phrase: str, rules: Rules, likely: Collection[str], shown: Language) -> str | None:
    """The box's id, if any fits.

    Of several that begin alike, one of the `likely` is meant, and then one whose name begins so
    in the language that is `shown`.
    """
    if len(fold(phrase)) < _SHORTEST_BEGINNING or _STRAY_NUMBER.search(phrase):
        return None
    # A scorecard may call Treere just `tre`, but here that could be the start of Tre ens.
    spelled = None if squeeze(phrase).isdigit() else box_or_row(phrase)
    if spelled in rules.box_ids:
        return spelled
    boxes = [box for box in rules.boxes if _begins(phrase, names_of(box))]
    boxes = boxes or [box for box in rules.boxes if _is_last_word(phrase, box)]
    boxes = [box for box in boxes if box.id in likely] or boxes
    boxes = [box for box in boxes if _begins(phrase, names_of(box, (shown,)))] or boxes
    if len(boxes) > 1:
        raise InvalidInput("which_box", boxes=boxes)
    if spelled in BOX_IDS and not boxes:
        raise InvalidInput("box_not_in_game", name=phrase)
    return boxes[0].id if boxes else None


def _begins(phrase: str, names: tuple[str, ...]) -> bool:
    forms = [fold, squeeze] if len(squeeze(phrase)) >= _SHORTEST_BEGINNING else [fold]
    return any(form(name).startswith(form(phrase)) for name in names for form in forms)


def _is_last_word(phrase: str, box: Box) -> bool:
    return any(fold(name.split()[-1]) == fold(phrase) for name in names_of(box))


@dataclass(frozen=True)
class Typed:
    """`verb` is one of `VERBS`, or else `enter`, `numbers` or `keep_more`. `text` follows it.

    To `keep`, `dice` are those to keep; to `roll`, those to roll.
    """

    verb: str
    box: str | None = None
    points: int | None = None
    dice: Dice | None = None
    text: str = ""


def read_line(
    line: str, rules: Rules, likely: Collection[str] = (), shown: Language = FALLBACK
) -> Typed:
    """What the line asks for, or an error.

    `likely` are the boxes that may be filled now, and `shown` is the language on the screen.
    """
    if len(line) > MAX_LINE_LENGTH:
        raise InvalidInput("line_too_long", limit=MAX_LINE_LENGTH)
    line = line.strip()
    if line in ("", "?"):
        return Typed("help" if line else "enter")
    if re.fullmatch(r"[0-9\s,;]+", line):
        return Typed("numbers", text=line)
    if re.fullmatch(r"\+[0-9\s,;]+", line):
        return Typed("keep_more", dice=_some_dice(line[1:]))
    verb, rest = split_verb(line)
    if line.endswith("?") and " " in line and verb != "referee":
        return Typed("referee", text=line)
    if verb in (None, "score", "strike"):
        entry = read_entry(rest, rules, likely, shown)
        return replace(entry, points=0) if verb == "strike" else entry
    return _with_verb(verb, rest)


def _with_verb(verb: str, rest: str) -> Typed:
    words = _words(rest)
    if verb == "roll" and words and set(words) <= typed_words("all") | typed_words("dice"):
        return Typed("keep", dice=()) if typed_words("all") & set(words) else Typed("roll")
    if verb in ("roll", "hint"):
        return Typed(verb, dice=_some_dice(" ".join(words)) if words else None)
    if verb == "keep":
        return Typed(verb, dice=read_keep(" ".join(words)))
    if rest and verb in _TAKE_NOTHING:
        raise InvalidInput("not_understood", text=rest)
    return Typed(verb, text=rest)


def read_keep(text: str) -> Dice:
    """The faces to keep, which may be none. Raises `InvalidInput`."""
    return () if text.casefold() in {"0", *typed_words("none")} else _some_dice(text)


def read_entry(
    text: str, rules: Rules, likely: Collection[str] = (), shown: Language = FALLBACK
) -> Typed:
    """A box, points or dice, or a box with either before or after it: `hus 23`, `33555 hus`."""
    words = _words(text)
    if text and not words:
        raise InvalidInput("not_understood", text=text)
    if all(map(_is_number, words)):
        return _entry(None, words, rules)
    for name, numbers in _splits(words, rules.dice):
        if box := find_box(" ".join(name), rules, likely, shown):
            return _entry(box, numbers, rules)
    raise _not_understood(text, words, rules, shown)


def _words(text: str) -> list[str]:
    """`hus23` is two words, but `2x3` is one."""
    spaced = re.sub(r"(?<=[^\W\dx])(?=[0-9])|(?<=\d)-(?=\d)|[,;:=()]", " ", text.casefold())
    return [word for word in spaced.split() if word not in typed_words("fillers")]


def _is_number(word: str) -> bool:
    return word in _STRIKE_MARKS or re.fullmatch("[0-9]+", word) is not None


def _splits(words: list[str], dice: int) -> Iterator[tuple[list[str], list[str]]]:
    """(name, numbers), the likeliest first. A digit may be part of the name: `18 2 par`."""
    named = [place for place, word in enumerate(words) if not _is_number(word)]
    start, end = named[0], named[-1] + 1
    is_whole_roll = len("".join(words[:start])) == dice
    has_own_number = squeeze(words[start])[:1].isdigit()
    cuts = [start - 1, start] if start and not (is_whole_roll or has_own_number) else [start]
    for cut in cuts:
        if not cut or end == len(words):
            yield words[cut:end], words[:cut] + words[end:]


def _entry(box: str | None, numbers: Sequence[str], rules: Rules) -> Typed:
    if not numbers:
        return Typed("score", box)
    if len(numbers) == 1 and len(numbers[0]) <= _LONGEST_POINTS:
        return Typed("score", box, points=0 if numbers[0] in _STRIKE_MARKS else int(numbers[0]))
    return Typed("score", box, dice=check_dice(parse_dice(" ".join(numbers)), rules.dice))


def _some_dice(text: str) -> Dice:
    if not (dice := parse_dice(text)):
        raise InvalidInput("which_dice")
    return dice


def _not_understood(text: str, words: list[str], rules: Rules, shown: Language) -> InvalidInput:
    """A near miss is only suggested: a guess could spend a roll or a box."""
    letters = fold("".join(word for word in words if not _is_number(word)))
    # The languages are so alike that the nearest word of all is often a neighbour's.
    for languages in ((shown,), LANGUAGES):
        known = [name for box in rules.boxes for name in names_of(box, languages)]
        known += [w for verb in VERBS for code in languages for w in words_in(f"verb.{verb}", code)]
        by_form = {fold(name): name for name in known}
        if near := get_close_matches(letters, by_form, n=1, cutoff=0.65):
            return InvalidInput("did_you_mean", text=text, nearest=by_form[near[0]])
    return InvalidInput("not_understood", text=text)


def is_yes(answer: str) -> bool:
    """Whether an answer means yes."""
    return fold(answer) in map(fold, typed_words("yes"))


def read_seat(text: str, names: Sequence[str]) -> int:
    """The seat with that name, the only one whose name begins so, or a computer by its level."""
    key, keys = name_key(text), [name_key(name) for name in names]
    if key in keys:
        return keys.index(key)
    seats = [seat for seat, name in enumerate(keys) if key and name.startswith(key)]
    seats = seats or [seat for seat, name in enumerate(keys) if name in _computer_names(text)]
    if len(seats) != 1:
        raise InvalidInput("which_player", name=text, names=[names[s] for s in seats] or names)
    return seats[0]


def _computer_names(text: str) -> set[str]:
    """What "perf", "good" or "good computer 2" is called at a table, in each language."""
    first, _, rest = text.partition(" ")
    start = squeeze(first)
    levels = [
        level
        for level in LEVELS
        if start and any(word.startswith(start) for word in own_words(f"level.{level}"))
    ]
    number = "".join(filter(str.isdecimal, rest))
    names = (Words(code)(f"computer.name.{level}") for code in LANGUAGES for level in levels)
    return {name_key(f"{name} {number}".strip()) for name in names}


def split_name(text: str, names: Sequence[str]) -> tuple[int | None, str]:
    """The seat whose whole name the text begins with, if any, and the rest of the text."""
    words, keys = text.split(), [name_key(name) for name in names]
    for count in range(len(words), 0, -1):
        if (key := name_key(" ".join(words[:count]))) in keys:
            return keys.index(key), " ".join(words[count:])
    return None, text


def read_level(text: str) -> Level:
    """A computer player's level, by its name. Raises `InvalidInput`."""
    if level := level_named(text):
        return level
    raise InvalidInput("which_level", name=text)
