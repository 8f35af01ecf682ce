"""Dice in a question: `4 4 4 4 2`, `44442`, `fem seksere`, `three 5s and a pair of twos`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from yatzy.engine import Dice
from yatzy.referee.lexicon import FACE_NAMES, Lexicon

# Each word becomes one letter, so that the ways of saying dice can be regular expressions.
_KINDS = {
    **dict.fromkeys("123456", "n"),
    **dict.fromkeys(("a", "an", "en", "et"), "a"),
    **dict.fromkeys(("og", "and", "plus", "samt"), "&"),
    **dict.fromkeys(("of", "i", "af"), "o"),
    **dict.fromkeys(("par", "pair"), "p"),
    **dict.fromkeys(("x", "gange", "stk"), "x"),
    **dict.fromkeys(("pairs", "ens", "alike", "point", "points"), "c"),
    "to": "t",
}
# n: a digit. f: a face, such as sixes. d: a Danish face, before which "to" is a number.
# r: a repeated digit, such as 444. w: a whole roll, such as 44442. c: something that is counted.
_GROUP = "(?<![tn])a?po?[fd]|nx?[fd]|td|nxn|ad"
_SINGLE = "an(?![pc])"
_GROUPS = re.compile(f"(?:{_GROUP})(?:&?(?:{_GROUP}|{_SINGLE}))*")
_DIGITS = re.compile("w|[nr]{3,}(?:&a?n(?![pcofd]))?|[nr]{2,}&[nr]{2,}|r&?[nr]|r")


@dataclass(frozen=True)
class Mention:
    """Dice, and the words from `start` up to `end` that gave them."""

    dice: Dice
    start: int
    end: int


def find_dice(words: Sequence[str], lexicon: Lexicon, dice_count: int) -> list[Mention]:
    """Each stretch of words that gives dice, in order."""
    faces = [_face(word, lexicon) for word in words]
    kinds = "".join(_kind(word, face) for word, face in zip(words, faces, strict=True))
    listed = [_listed(words, kinds, found, dice_count) for found in _DIGITS.finditer(kinds)]
    mentions = [mention for mention in listed if _is_dice(mention)]
    for mention in mentions:
        kinds = kinds[: mention.start].ljust(mention.end) + kinds[mention.end :]
    mentions += [_grouped(words, faces, found) for found in _GROUPS.finditer(kinds)]
    return sorted(mentions, key=lambda mention: mention.start)


def roll_of(mentions: Sequence[Mention], dice_count: int) -> Dice:
    """All the dice, if they make a roll together. Otherwise the last of the longest mentions."""
    rolls = [mention.dice for mention in mentions]
    together = sum(rolls, ())
    return together if len(together) == dice_count else max(reversed(rolls), key=len, default=())


def _is_dice(mention: Mention) -> bool:
    """Three digits apart are dice, but a lone 222 is more likely a total."""
    return len(mention.dice) >= (3 if mention.end - mention.start > 1 else 4)


def _face(word: str, lexicon: Lexicon) -> int | None:
    named = (concept for concept in lexicon.meaning(word) if concept in FACE_NAMES)
    return next((FACE_NAMES.index(name) + 1 for name in named), None)


def _kind(word: str, face: int | None) -> str:
    if face:
        return "f" if word.endswith("s") else "d"
    if re.fullmatch(r"[1-6]{5,8}|1234|2345|3456", word):
        return "w"
    return "r" if re.fullmatch(r"([1-6])\1{1,3}", word) else _KINDS.get(word, " ")


def _listed(words: Sequence[str], kinds: str, found: re.Match[str], dice_count: int) -> Mention:
    start, end = found.span()
    dice = tuple(int(digit) for word in words[start:end] if word.isdigit() for digit in word)
    # In "4 4 4 4 2 two pairs", the last number belongs to what follows.
    if len(dice) == dice_count + 1 and re.match("n[pcofd]", kinds[end - 1 :]):
        return Mention(dice[:-1], start, end - 1)
    return Mention(dice, start, end)


def _grouped(words: Sequence[str], faces: Sequence[int | None], found: re.Match[str]) -> Mention:
    dice: Dice = ()
    for group in re.finditer(f"{_GROUP}|{_SINGLE}", found[0]):
        first, last = found.start() + group.start(), found.start() + group.end() - 1
        count = 2 if "p" in group[0] else {"a": 1, "t": 2}.get(group[0][0]) or int(words[first])
        dice += (faces[last] or int(words[last]),) * count
    return Mention(dice, *found.span())
