"""From what someone typed to words the lexicon knows."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

_STEMMERS = {"da": "danish", "en": "english"}
_DIGRAPHS = str.maketrans({"æ": "ae", "ä": "ae", "ø": "oe", "ö": "oe", "å": "aa", "+": " plus "})
# How æ, ø and å come out when someone just drops the mark.
_BARE = str.maketrans("æøå", "aoa")
# What may stand between the two parts of a Danish compound.
_JOINTS = ("", "s", "e")
_SHORTEST_PART = 3
_SHORT_WORD, _LONG_WORD, _LONGEST_WORD = 4, 8, 30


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
    """Finds `inflected` words, listed by language, in any form, and `fixed` ones as they are.

    Of two words that are equally near a typing error, the one listed first wins.
    """

    def __init__(self, inflected: Mapping[str, Sequence[str]], fixed: Sequence[str]) -> None:
        written = [*(word for words in inflected.values() for word in words), *fixed]
        folded = {word: fold(word) for word in written}
        self._candidates = list(dict.fromkeys(folded.values()))
        self._forms = {word.translate(_BARE): folded[word] for word in reversed(written)}
        self._forms |= {word: word for word in self._candidates}
        self._stems = {
            (language, stem(folded[word], language)): folded[word]
            for language, words in inflected.items()
            for word in reversed(words)
        }
        self.read = lru_cache(maxsize=8192)(self._read)

    def _read(self, typed: str) -> tuple[str, ...]:
        """The known word or words that `typed` is taken for, or itself if there are none."""
        if typed.isdecimal() or len(typed) > _LONGEST_WORD:
            return (typed,)
        if word := self._inflection(typed) or self._typo(typed, edits=1):
            return (word,)
        if parts := self._compound(typed):
            return parts
        far_off = self._typo(typed, edits=2) if len(typed) >= _LONG_WORD else None
        return (far_off or typed,)

    def _inflection(self, typed: str) -> str | None:
        if typed in self._forms:
            return self._forms[typed]
        stems = ((language, stem(typed, language)) for language in _STEMMERS)
        found = (self._stems.get(key) for key in stems if len(key[1]) >= _SHORTEST_PART)
        return next(filter(None, found), None)

    def _typo(self, typed: str, edits: int) -> str | None:
        near = process.extract(
            typed, self._candidates, scorer=OSA.distance, score_cutoff=edits, limit=None
        )
        likely = [word for word, _, _ in near if _is_slip(typed, word, edits)]
        # Swapped or doubled letters make a likelier slip than a wrong one.
        return min(likely, key=lambda word: set(word) != set(typed), default=None)

    def _compound(self, typed: str) -> tuple[str, ...]:
        for cut in range(len(typed) - _SHORTEST_PART, 1, -1):
            heads = (self._forms.get(typed[:cut].removesuffix(joint)) for joint in _JOINTS)
            head = next(filter(None, heads), "")
            # "To" is the one short word that begins a compound of ours: topar.
            if (len(head) >= _SHORTEST_PART or head == "to") and (
                tail := self._inflection(typed[cut:])
            ):
                return head, tail
        return ()


def _is_slip(typed: str, word: str, edits: int) -> bool:
    """The shorter a word, the more real words lie near it, and the less may be corrected."""
    if sorted(typed) == sorted(word):
        return len(typed) >= _SHORTEST_PART
    if typed[0] != word[0]:
        return edits == 1 and len(typed) > _SHORT_WORD + 1
    if len(typed) < _SHORT_WORD:
        return len(typed) >= _SHORTEST_PART and set(typed) == set(word)
    return len(typed) > _SHORT_WORD or len(word) != len(typed)
