"""From the examples to the model's file."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from referee_training.generator import Writer, sections
from referee_training.network import SETTINGS, Array, Network
from yatzy.i18n import LANGUAGES, Language
from yatzy.referee.classifier import END, START
from yatzy.referee.parser import Features, parse
from yatzy.referee.topics import topic_of
from yatzy.referee.vocabulary import vocabulary

# Rarer features are mostly made-up typing errors.
_FEWEST_USES = 12

Lesson = tuple[Sequence[Features], str]


def lessons(language: Language) -> Iterator[Lesson]:
    """Each of a language's examples as the model sees it, with its label."""
    for question, label in Writer(language, Random(0)).examples():
        yield (START, *parse(question, 5, language).features, END), label


def fingerprint() -> str:
    """Changes with the examples, the words, the settings, and how a sample of it all is read."""
    taught = [
        (lines, vocabulary(name).words, list(islice(lessons(name), 100)))
        for name in LANGUAGES
        if (lines := sections(name))
    ]
    return hashlib.sha256(json.dumps([SETTINGS, taught]).encode()).hexdigest()


def train(taught: Sequence[Lesson]) -> bytes:
    """The content of a model's file."""
    uses = Counter(word for words, _ in taught for word in words)
    counts: Counter[str] = Counter()
    for word, count in uses.items():
        counts.update(dict.fromkeys(word, count))
    # Row 0 of the features and of the words is padding.
    features = ["", *sorted(name for name, count in counts.items() if count >= _FEWEST_USES)]
    words = _numbered([(), *uses], features)
    questions = _numbered([question for question, _ in taught], [(), *uses])
    labels, right = np.unique([label for _, label in taught], return_inverse=True)
    shared = [(label, label[:-1], label[-1], f"{topic_of(label[:-1])} ") for label in labels]
    names = sorted({name for parts in shared for name in parts})
    parts = np.array([np.isin(names, parts) for parts in shared], np.float32).T

    is_kind = np.char.startswith(features, "@")
    networks = (Network(is_kind, parts, seed) for seed in range(SETTINGS["networks"]))
    matrices = [matrix for network in networks for matrix in network.fit(words, questions, right)]
    scaled = [(matrix, float(abs(matrix).max()) / 127) for matrix in matrices]
    about = {"fingerprint": fingerprint(), "labels": labels.tolist(), "features": features}
    head = json.dumps(about | {"matrices": [(*m.shape, scale) for m, scale in scaled]})
    weights = ((np.rint(m / scale) + 128).astype(np.uint8).tobytes() for m, scale in scaled)
    return b"".join([head.encode(), b"\n", *weights])


def _numbered(rows: Sequence[Sequence[object]], items: Sequence[object]) -> Array:
    """Each item's place among `items`, with 0 for others and for padding."""
    places = {item: place for place, item in enumerate(items)}
    numbers = np.zeros((len(rows), max(map(len, rows))), np.int32)
    for numbered, row in zip(numbers, rows, strict=True):
        numbered[: len(row)] = [places.get(item, 0) for item in row]
    return numbers
