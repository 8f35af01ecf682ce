"""What a question names (dice, boxes and numbers), and its words as the model sees them.

Dice may be typed as `4 4 4 4 2`, `44442`, `fem seksere` or `three 5s and a pair of twos`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from yatzy.engine import PRESETS, YATZY, Dice, Rules
from yatzy.i18n import Language
from yatzy.referee.vocabulary import Word, vocabulary, words_of

BOXES = {box.id: box for preset in reversed(PRESETS.values()) for box in preset.boxes}
# A straight of no stated size.
STRAIGHT, FIVE_ALIKE = "straight", "five_of_a_kind"

_NAMES = {**{box_id: box_id for box_id in BOXES}, STRAIGHT: STRAIGHT}
_NAMES |= dict.fromkeys(("yahtzee", "in_yahtzee"), YATZY)
_BREAKS = {"but", "asks", *".,:?!"}
# Only the end of a very long question is judged, which is where people ask.
_MOST_WORDS = 50

Features = tuple[str, ...]

_FACES = {box.id: box.face for box in Rules().upper_boxes}
_ALIKE = {"three_of_a_kind": 3, "four_of_a_kind": 4}
# Each word becomes one letter, so that the ways of saying dice can be regular expressions.
# k: three or four of a kind.
# n: a digit. f: a face, such as sixes. r: a repeated digit, such as 444. w: a roll, such as 44442.
_KINDS = {
    **dict.fromkeys("123456", "n"),
    **dict.fromkeys(_FACES, "f"),
    **dict.fromkeys(("alike", "point", "die"), "c"),
    **dict.fromkeys(_ALIKE, "k"),
    **dict.fromkeys(("and", ","), "&"),
    **dict.fromkeys(("of", "in"), "o"),
    **{"a": "a", "one_pair": "p", "times": "x", "to": "t"},
}
_GROUP = "(?<!n)a?po?f|npo?f|nx?f|nxn(?![pc])|af"
_SINGLE = "an(?![pcf])"
_GROUPS = re.compile(f"(?:{_SINGLE}&*)*(?:{_GROUP})(?:&*(?:{_GROUP}|{_SINGLE}))*")
# Faces with no count: "two pairs of sixes and fives", "trips of fours" and "etta tvåa trea femma".
_PAIRS, _SET, _LISTED = "(?<=np)[o&]?f(?:&o?f)+", "(?<=k)of", "(?<![na])f&?f(?:&?[fn])+&?f"
_UNCOUNTED = re.compile(f"(?P<pairs>{_PAIRS})|(?P<set>{_SET})|{_LISTED}")
_DIGITS = re.compile(
    "w|n(?:&n){3,}(?![npcf])|[nr]{2,}&[nr]{2,}|[nr]{3,}(?:&a?n(?![pcof]))?"
    "|r&?[nr]|r(?!c)|nt?n(?![pcf])"
)


@dataclass(frozen=True)
class ParsedQuestion:
    """`boxes` has the likeliest aim first. `said` has those called "taken", "struck" or "open"."""

    features: tuple[Features, ...]
    dice: Dice
    boxes: tuple[str, ...]
    said: dict[str, str]
    numbers: tuple[int, ...]
    game: str
    kinds: frozenset[str]


def parse(text: str, dice_count: int, preferred: Language) -> ParsedQuestion:
    """Read a question in any of the languages."""
    typed, language = words_of(text, preferred)
    mentions = _find_dice(typed, dice_count)
    for span, dice in reversed(mentions.items()):
        typed[span.start : span.stop] = [Word("", "dice", _shape(dice))]
    words = list(_with_phrases(typed, language))
    # "Is it true that ... not" asks the opposite, however far apart the two words stand.
    if any(kind in ("true", "says") for word in words for kind in word.akin):
        words = [w._replace(akin=(*w.akin, "denied")) if "not" in w.akin else w for w in words]
    keys = [word.key for word in words]
    said = dict(_states(keys))
    # A number of several words, such as "sixty three", must not pass for one of its parts.
    spelt = [word.key.isdecimal() and word.text.isalpha() for word in words]
    is_compound = any(map(all, pairwise(spelt)))
    features = list(map(_features, words[-_MOST_WORDS:]))
    # Danish "må" is may and Norwegian "må" is must, so the model is told which it is reading.
    features[:1] = [(*first, f"@language_{language}") for first in features[:1]]
    return ParsedQuestion(
        features=tuple(features),
        dice=_roll_of(list(mentions.values()), dice_count),
        boxes=_boxes(keys, said),
        said=said,
        numbers=tuple(int(key) for key in keys if key.isdecimal() and not is_compound),
        game=next((base for base in PRESETS if f"in_{base}" in keys), ""),
        kinds=frozenset(kind for word in words for kind in word.akin),
    )


def _with_phrases(words: Sequence[Word], language: Language) -> Iterator[Word]:
    """The words, with each phrase such as "three of a kind" made into one."""
    place, known = 0, vocabulary(language)
    while place < len(words):
        word, length = words[place], 1
        for key, terms in known.phrases if known.openers & {word.key, word.text} else ():
            if word.key in terms[0] or word.text in terms[0]:
                ahead = zip(words[place:], terms, strict=False)
                if sum(one.key in term or one.text in term for one, term in ahead) == len(terms):
                    word, length = Word("", key, (key,)), len(terms)
                    break
        yield word
        place += length


def _boxes(keys: Sequence[str], said: Mapping[str, str]) -> tuple[str, ...]:
    """Dice go "in" or "as" a box. One that you "have", or a Yatzy, is more likely the roll."""
    named: dict[str, tuple[int, ...]] = {}
    for place, key in enumerate(keys):
        if name := _NAMES.get(key):
            before = next((k for k in reversed(keys[:place]) if k not in ("a", "the")), "")
            # Beside another box, "in Yatzy" names the game.
            is_game = key == "in_yahtzee" or (name, before) == (YATZY, "in")
            is_box = not is_game or "box" in keys[place:] or name in said
            is_open, is_held = said.get(name, "open") == "open", before in ("of", "have")
            is_roll = name in (YATZY, FIVE_ALIKE) and keys[0] != "be"
            rank = is_box, not is_held, is_open, before in ("in", "as"), not is_roll, place
            named[name] = max(rank, named.get(name, rank))
    ranked = sorted(named, key=named.__getitem__, reverse=True)
    return tuple([name for name in ranked if named[name][0]] or ranked)


def _states(keys: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each box that is mentioned outside the asking, with the state that stands nearest."""
    waiting: list[str] = []
    state, asking = "", False
    for before, key in zip(["", *keys], [*keys, "."], strict=True):
        if key in _BREAKS:
            yield from ((box_id, state) for box_id in waiting if state)
            waiting, state, asking = [], "", key == "asks"
        elif before == "another" and _NAMES.get(key) == YATZY:
            yield YATZY, "taken"
        elif key in _NAMES and not asking:
            waiting.append(_NAMES[key])
        elif key in ("taken", "struck", "open") or (key in ("0", "50") and YATZY in waiting):
            state = {"0": "struck", "50": "taken"}.get(key, key)
            state = state if before != "not" else "taken" if state == "open" else "open"
            yield from ((box_id, state) for box_id in waiting)
            waiting = []


def _shape(dice: Dice) -> Features:
    """What the model needs of dice: whether they are a roll, and how alike they are."""
    counts = sorted(Counter(dice).values(), reverse=True)
    alike = {4: "four_of_a_kind", 5: "five_of_a_kind", 6: "five_of_a_kind"}.get(counts[0])
    return "dice", f"dice_{min(len(dice), 5)}", alike or f"dice_{counts[:2]}"


@lru_cache(maxsize=30_000)
def _features(word: Word) -> Features:
    """The word, its kinds, and its runs of letters, which outlast endings and slips."""
    kinds = list(word.akin)
    if word.key in _NAMES:
        kinds += ["a_box", "upper_box" if word.key in tuple(BOXES)[:6] else "lower_box"]
    elif word.key.isdecimal():
        kinds = ["number", f"digits_{len(word.key)}", *kinds, word.key]
    marked = f"<{word.text}>" if word.text.isalpha() else ""
    runs = [marked[start : start + 4] for start in range(len(marked) - 3)]
    return tuple(dict.fromkeys([f"={word.text}", *(f"@{kind}" for kind in kinds), *runs]))


def _find_dice(words: Sequence[Word], dice_count: int) -> dict[range, Dice]:
    """Each stretch of words that gives dice, in order."""
    keys = [word.key for word in words]
    kinds, found = "".join(map(_kind, keys)), {}
    for match in _DIGITS.finditer(kinds):
        start, end = match.span()
        dice = tuple(int(digit) for key in keys[start:end] if key.isdigit() for digit in key)
        if "t" in match[0]:
            dice = tuple(range(dice[0], dice[1] + 1))
        # In "4 4 4 4 2 two pairs", the last number belongs to what follows.
        elif (len(dice) == dice_count + 1 and re.match("n[pcf]|noa", kinds[end - 1 :])) or (
            "&" not in match[0] and words[start].text.isdigit() and words[end - 1].text.isalpha()
        ):
            dice, end = dice[:-1], end - 1
        # The Scandinavian "a" is also "one", as in "ett två tre fyra fem".
        is_short = 2 < len(dice) < dice_count and words[start].text.isalpha()
        if is_short and (one := re.search("a&?$", kinds[:start])):
            dice, start = (1, *dice), one.start()
        # "4 4" and "555" are dice, but "44" and "222" are more likely points.
        if (len(dice) > 2 or len(set(dice)) == 1) if end - start > 1 else int(keys[start]) > 400:
            found[range(start, end)] = dice
            kinds = kinds[:start].ljust(end) + kinds[end:]
    for match in _UNCOUNTED.finditer(kinds):
        start, end = match.span()
        if dice := _uncounted(words, match, dice_count):
            found[range(start, end)] = dice
            kinds = kinds[:start].ljust(end) + kinds[end:]
    for match in _GROUPS.finditer(kinds):
        groups = re.compile(f"{_GROUP}|{_SINGLE}").finditer(kinds, *match.span())
        found[range(*match.span())] = sum((_group(keys, group) for group in groups), ())
    return dict(sorted(found.items(), key=lambda item: item[0].start))


def _roll_of(mentions: Sequence[Dice], dice_count: int) -> Dice:
    """All the dice, if they make a roll together. Otherwise the last of the longest mentions."""
    together = sum(mentions, ())
    return together if len(together) == dice_count else max(mentions[::-1], key=len, default=())


def _kind(key: str) -> str:
    if re.fullmatch(r"[1-6]{5,8}|1234|2345|3456", key):
        return "w"
    return "r" if re.fullmatch(r"([1-6])\1{1,3}", key) else _KINDS.get(key, " ")


def _group(keys: Sequence[str], group: re.Match[str]) -> Dice:
    first, last = keys[group.start()], keys[group.end() - 1]
    count = (int(first) if first.isdigit() else 1) * (2 if "p" in group[0] else 1)
    return (_FACES.get(last) or int(last),) * count


def _uncounted(words: Sequence[Word], match: re.Match[str], dice_count: int) -> Dice:
    """The dice, or none if the faces are more likely the names of boxes."""
    keys = [word.key for word in words[match.start() : match.end()]]
    faces = tuple(_FACES.get(key) or int(key) for key in keys if _kind(key) in "fn")
    if match["pairs"]:
        return tuple(face for face in faces for _ in range(2))
    if match["set"]:
        is_box = "definite" in words[match.end() - 1].akin
        return () if is_box else faces * _ALIKE[words[match.start() - 1].key]
    return faces if len(faces) == dice_count or len(set(faces)) < len(faces) else ()
