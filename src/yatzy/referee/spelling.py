"""From what someone typed to words the lexicon knows."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

_STEMMERS = {"da": "danish", "en": "english"}
_SPELLED_OUT = str.maketrans(
    {"æ": "ae", "ä": "ae", "ø": "oe", "ö": "oe", "å": "aa", "+": " plus ", "&": " and "}
    | {die: f" {face} " for face, die in enumerate("⚀⚁⚂⚃⚄⚅", start=1)}
)
# How æ, ø and å come out when someone just drops the mark.
_BARE = str.maketrans("æøå", "aoa")
# What may stand between the two parts of a Danish compound.
_JOINTS = ("", "s", "e")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_SHORTEST_PART = 3
_SHORT_WORD, _LONG_WORD, _LONGEST_WORD = 4, 8, 30

# A word, and its language if it is to be found in other inflections.
Listed = tuple[str, str | None]


def fold(text: str) -> str:
    """Lower case, with æ, ø and å as ae, oe and aa, and no accents or apostrophes."""
    if text.isascii() and text.isalpha():
        return text.lower()
    spelled = unicodedata.normalize("NFC", re.sub("['’´`]", "", text)).casefold()
    letters = unicodedata.normalize("NFD", spelled.translate(_SPELLED_OUT))
    return re.sub("[\u0300-\u036f]", "", letters)


def stem(word: str, language: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    stemmed: str = snowballstemmer.stemmer(_STEMMERS[language]).stemWord(word)
    return stemmed


class Speller:
    """Finds the listed word behind a typed one. In doubt, the first listed wins.

    Only the `core` words are looked for inside compounds, or behind any but the plainest slips.
    """

    def __init__(self, words: Sequence[Listed], core: Iterable[str]) -> None:
        folded = {word: fold(word) for word, _ in words}
        self._core = {folded[word] for word in core}
        known = list(dict.fromkeys(folded.values()))
        self._forms = {word.translate(_BARE): folded[word] for word in reversed(folded)}
        self._forms |= {word: word for word in known}
        self._stems = {
            (language, stem(folded[word], language)): folded[word]
            for word, language in reversed(words)
            if language
        }
        self._by_keys = {_keystrokes(word): word for word in known}
        self._by_length: dict[int, list[str]] = {}
        for keys in self._by_keys:
            self._by_length.setdefault(len(keys), []).append(keys)
        self._undoubled = {_undoubled(word): word for word in sorted(self._core)}
        self._rank = {word: rank for rank, word in enumerate(known)}
        self.read = lru_cache(maxsize=8192)(self._read)

    def _read(self, typed: str) -> tuple[str, ...]:
        """The known word or words that `typed` is taken for, or itself if there are none."""
        if typed.isdecimal() or len(typed) > _LONGEST_WORD:
            return (typed,)
        if word := self._forms.get(typed) or self._respelled(typed) or self._inflection(typed):
            return (word,)
        guess = self._typo(typed, edits=1) or self._compound(typed)
        if not guess and len(typed) >= _LONG_WORD:
            guess = self._typo(typed, edits=2)
        return guess or (typed,)

    def _respelled(self, typed: str) -> str | None:
        """A core word but for a doubled letter, the commonest misspelling of all."""
        return self._undoubled.get(_undoubled(typed)) if len(typed) >= _SHORT_WORD else None

    def _inflection(self, typed: str) -> str | None:
        if typed in self._forms:
            return self._forms[typed]
        stems = ((language, stem(typed, language)) for language in _STEMMERS)
        found = (self._stems.get(key) for key in stems if len(key[1]) >= _SHORTEST_PART)
        return min(filter(None, found), key=self._rank.__getitem__, default=None)

    def _typo(self, typed: str, edits: int) -> tuple[str, ...]:
        likely = []
        for keys in {typed, _keystrokes(typed)}:
            for meant in self._near(keys, edits):
                word = self._by_keys[meant]
                if _is_slip(keys, meant, core=word in self._core):
                    # Swapped or doubled letters make a likelier slip than a wrong one.
                    likely.append((set(meant) != set(keys), self._rank[word], word))
        return (min(likely)[-1],) if likely else ()

    def _near(self, keys: str, edits: int) -> Iterator[str]:
        for length in range(len(keys) - edits, len(keys) + edits + 1):
            choices = self._by_length.get(length, ())
            near = process.extract(
                keys, choices, scorer=OSA.distance, score_cutoff=edits, limit=None
            )
            yield from (meant for meant, _, _ in near)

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
    if not core or len(typed) <= _SHORT_WORD:
        dropped = typed[0] == word[0] and len(word) == len(typed) + 1
        return len(typed) >= _SHORT_WORD and (dropped or _are_neighbours(typed, word))
    if len(typed) >= _LONG_WORD:
        return typed[0] == word[0] or OSA.distance(typed, word) == 1
    return typed[0] == word[0] or _are_neighbours(typed, word)


def _keystrokes(word: str) -> str:
    """A folded word with æ, ø and å as one key each, so that a slip there is one edit."""
    return word.replace("ae", "æ").replace("oe", "ø").replace("aa", "å")


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _are_neighbours(typed: str, word: str) -> bool:
    """Whether the words differ only by a finger landing on the next key."""
    if len(typed) != len(word):
        return False
    slips = (ours + theirs for ours, theirs in zip(typed, word, strict=True) if ours != theirs)
    return all(slip in _KEYBOARD or slip[::-1] in _KEYBOARD for slip in slips)
