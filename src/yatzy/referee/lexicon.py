"""Words and phrases in both languages, and the concepts they stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any

from yatzy.i18n import LANGUAGES
from yatzy.referee.datafiles import load
from yatzy.referee.spelling import Listed, Speller, fold

FILLER = "filler"
UNKNOWN = "unknown"
FACE_NAMES = ("ones", "twos", "threes", "fours", "fives", "sixes")
_DANISH_FACES = ("enere", "toere", "treere", "firere", "femmere", "seksere")

Concepts = tuple[str, ...]

# 6s, 6ere and 6-erne name a face; 2nd and d20 are words of their own; 3ens is two words.
_TOKEN = re.compile(
    r"(?<!\d)(?P<face>[1-6])(?:-?(?:s|er|ere|erne|eren)|\s(?:ere|erne))\b"
    r"|\d(?:st|nd|rd|th)\b|\bd20\b|\d+|[^\W\d_]+"
)
_PLAIN_WORD = re.compile(r"(?<![@\w])[^\W\d]+")


class Lexicon:
    def __init__(self, data: dict[str, Any]) -> None:
        self._digits = {
            word: digit for digit, words in data["numbers"].items() for word in words.split()
        }
        self._words: dict[str, Concepts] = defaultdict(tuple)
        self._phrases: dict[tuple[str, ...], Concepts] = {}
        listed: list[Listed] = [(word, None) for word in self._digits]
        core = list(self._digits)
        for heading, entry in data["concepts"].items():
            words = self._learn(entry, () if heading == FILLER else tuple(heading.split("+")))
            listed += words
            core += [] if entry.get("outside") else [word for word, _ in words]
        self._openings = {key[:end] for key in self._phrases for end in range(1, len(key) + 1)}
        self._known = {fold(word) for word, _ in listed}
        self._speller = Speller(listed, core)
        self._readings = lru_cache(maxsize=8192)(self._read_in_phrase)

    def words(self, text: str) -> list[str]:
        """`text` as known words where possible, with number words as digits."""
        typed = map(_written_out, _TOKEN.finditer(fold(text)))
        read = (word for token in typed for word in self._speller.read(token))
        return [self._digits.get(word, word) for word in read]

    def meaning(self, word: str) -> Concepts:
        """What a word stands for on its own."""
        if word in self._known:
            return self._words.get(word, ())
        if not word.isdecimal():
            return (UNKNOWN,)
        return ("large_number",) if re.fullmatch("[3-9][0-9]{2}", word) else ("number",)

    def concepts(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        """What the words stand for and where each begins, taking the longest phrase each time."""
        position = 0
        while position < len(words):
            phrase = max(self._phrases_at(words[position:]), key=len, default=None)
            meant = self._phrases[phrase] if phrase else self.meaning(words[position])
            yield from ((position, concept) for concept in meant)
            position += len(phrase) if phrase else 1

    def _learn(self, entry: dict[str, Any], concepts: Concepts) -> list[Listed]:
        """Give an entry's words and phrases their meaning, and list every word in them."""
        listed: list[Listed] = []
        for language in LANGUAGES:
            for word in entry.get(language, "").split():
                self._words[fold(word)] += concepts
                listed.append((word, language))
        for phrase in entry.get("phrases", ()):
            choices = [part.split("|") for part in fold(phrase).split()]
            self._phrases |= dict.fromkeys(product(*choices), concepts)
            listed += [(word, None) for word in _PLAIN_WORD.findall(phrase)]
        return listed

    def _read_in_phrase(self, word: str) -> tuple[str, ...]:
        """The ways in which a phrase can ask for a word: as itself, or by its concepts."""
        return word, *(f"@{concept}" for concept in self.meaning(word))

    def _phrases_at(self, words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        begun: list[tuple[str, ...]] = [()]
        for word in words:
            longer = [(*start, reading) for start in begun for reading in self._readings(word)]
            begun = [start for start in longer if start in self._openings]
            if not begun:
                return
            yield from (start for start in begun if start in self._phrases)


def _written_out(token: re.Match[str]) -> str:
    if not token["face"]:
        return token[0]
    return (FACE_NAMES if token[0].endswith("s") else _DANISH_FACES)[int(token["face"]) - 1]


@cache
def lexicon() -> Lexicon:
    return Lexicon(load("lexicon"))
