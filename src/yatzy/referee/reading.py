"""What a question names (dice, boxes and numbers), and its words as the model sees them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from yatzy.engine import PRESETS, YATZY, Dice
from yatzy.i18n import Language
from yatzy.referee.mentions import find_dice, roll_of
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


@dataclass(frozen=True)
class Reading:
    """`boxes` has the likeliest aim first. `said` has those called "taken", "struck" or "open"."""

    features: tuple[Features, ...]
    dice: Dice
    boxes: tuple[str, ...]
    said: dict[str, str]
    numbers: tuple[int, ...]
    game: str
    kinds: frozenset[str]


def read(text: str, dice_count: int, preferred: Language) -> Reading:
    """Read a question in any of the languages."""
    typed, language = words_of(text, preferred)
    mentions = find_dice(typed, dice_count)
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
    return Reading(
        features=tuple(features),
        dice=roll_of(list(mentions.values()), dice_count),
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
