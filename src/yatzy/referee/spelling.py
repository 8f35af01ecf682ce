"""From what someone typed to words the lexicon knows."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

_STEMMERS = {"da": "danish", "en": "english"}
_DIGRAPHS = str.maketrans({"æ": "ae", "ä": "ae", "ø": "oe", "ö": "oe", "å": "aa", "+": " plus "})
# How æ, ø and å come out when someone just drops the mark.
_BARE = str.maketrans("æøå", "aoa")
# What may stand between the two parts of a Danish compound.
_JOINTS = ("", "s", "e")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_SHORTEST_PART = 3
_SHORT_WORD, _LONG_WORD, _LONGEST_WORD = 4, 8, 30


class Spelling(NamedTuple):
    """The known word or words that a typed one is taken for, or itself if there are none."""

    words: tuple[str, ...]
    guessed: bool = False


def fold(text: str) -> str:
    """Lower case, with æ, ø and å as ae, oe and aa, and no accents or apostrophes."""
    spelled = re.sub("['’´`]", "", text).casefold()
    if not spelled.isascii():
        spelled = unicodedata.normalize("NFKC", spelled)
    letters = unicodedata.normalize("NFD", spelled.translate(_DIGRAPHS))
    return re.sub("[\u0300-\u036f]", "", letters)


def stem(word: str, language: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    stemmed: str = snowballstemmer.stemmer(_STEMMERS[language]).stemWord(word)
    return stemmed


class Speller:
    """Knows `words`, each with its language if it inflects. In doubt, the first listed wins.

    Only the `core` words are looked for inside compounds, or behind a slip in a short word.
    """

    def __init__(self, words: Sequence[tuple[str, str | None]], core: Iterable[str]) -> None:
        folded = {word: fold(word) for word, _ in words}
        self._core = {folded[word] for word in core}
        self._candidates = list(dict.fromkeys(folded.values()))
        self._forms = {word.translate(_BARE): folded[word] for word in reversed(folded)}
        self._forms |= {word: word for word in self._candidates}
        self._stems = {
            (language, stem(folded[word], language)): folded[word]
            for word, language in reversed(words)
            if language
        }
        self._rank = {word: rank for rank, word in enumerate(self._candidates)}
        self.read = lru_cache(maxsize=8192)(self._read)

    def _read(self, typed: str) -> Spelling:
        if typed.isdecimal() or len(typed) > _LONGEST_WORD:
            return Spelling((typed,))
        if word := self._inflection(typed):
            return Spelling((word,))
        guess = self._typo(typed, edits=1) or self._compound(typed)
        if not guess and len(typed) >= _LONG_WORD:
            guess = self._typo(typed, edits=2)
        return Spelling(guess, guessed=True) if guess else Spelling((typed,))

    def _inflection(self, typed: str) -> str | None:
        if typed in self._forms:
            return self._forms[typed]
        stems = ((language, stem(typed, language)) for language in _STEMMERS)
        found = (self._stems.get(key) for key in stems if len(key[1]) >= _SHORTEST_PART)
        return min(filter(None, found), key=self._rank.__getitem__, default=None)

    def _typo(self, typed: str, edits: int) -> tuple[str, ...]:
        near = process.extract(
            typed, self._candidates, scorer=OSA.distance, score_cutoff=edits, limit=None
        )
        likely = [word for word, _, _ in near if _is_slip(typed, word, core=word in self._core)]
        # Swapped or doubled letters make a likelier slip than a wrong one.
        return tuple(sorted(likely, key=lambda word: set(word) != set(typed))[:1])

    def _compound(self, typed: str) -> tuple[str, ...]:
        for cut in range(len(typed) - _SHORTEST_PART, 1, -1):
            heads = (self._forms.get(typed[:cut].removesuffix(joint)) for joint in _JOINTS)
            head = next((head for head in heads if head in self._core), None)
            if head is None or (len(head) < _SHORTEST_PART and head != "to"):
                continue
            rest = typed[cut:]
            tail = self._inflection(rest) if len(rest) > _SHORT_WORD else self._forms.get(rest)
            if tail and tail in self._core:
                return head, tail
        return ()


def _is_slip(typed: str, word: str, *, core: bool) -> bool:
    """The shorter a word, the more real words lie near it, and the less may be corrected."""
    if len(typed) < _SHORTEST_PART:
        return False
    if sorted(typed) == sorted(word) or _undoubled(typed) == _undoubled(word):
        return True
    if len(typed) >= _LONG_WORD:
        return typed[0] == word[0] or OSA.distance(typed, word) == 1
    if not core:
        return typed[0] == word[0] and len(word) > len(typed) >= _SHORT_WORD
    if len(typed) > _SHORT_WORD:
        return typed[0] == word[0] or _are_neighbours(typed, word)
    dropped = typed[0] == word[0] and len(word) > len(typed)
    return len(typed) == _SHORT_WORD and (dropped or _are_neighbours(typed, word))


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def _are_neighbours(typed: str, word: str) -> bool:
    """Whether the words differ only by a finger landing on the next key."""
    if len(typed) != len(word):
        return False
    slips = (ours + theirs for ours, theirs in zip(typed, word, strict=True) if ours != theirs)
    return all(slip in _KEYBOARD or slip[::-1] in _KEYBOARD for slip in slips)
