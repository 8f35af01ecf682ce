"""Labelled questions, made from the lines in `examples/LANGUAGE/*.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from yatzy.i18n import Language
from yatzy.referee.topics import ANY_BOX, BOX, OFF_TOPIC, claims, points, topic_of

_EXAMPLES = Path(__file__).parent / "examples"
_CHOICE = re.compile(r"\{([^{}]*)\}")
_DENIAL = re.compile(r"\(([^()|]*)\|([^()|]*)\)")
_PART = re.compile(r"<[^<>]+>")
_LINE = re.compile(r"(\w*)([-+?]) (.+)")
# How many questions a line gives: the more it can vary, the more of them.
_FEWEST, _MOST, _PER_CHOICE = 10, 28, 4
_OPPOSITE = {"+": "-", "-": "+"}

Example = tuple[str, str]


def label_for(name: str, sign: str) -> str:
    """The model's label: a claim and `+` or `-`, or a point and `?`. Raises `ValueError`."""
    if name in claims():
        return f"{claims()[name].point}?" if sign == "?" else name + sign
    if sign != "?" or not (name in points() or topic_of(name) in (BOX, ANY_BOX, OFF_TOPIC)):
        raise ValueError(f"[{name}] takes no lines with {sign}.")
    return name + sign


def sections(language: Language) -> dict[str, list[str]]:
    """The lines under each heading, in all of a language's files of examples."""
    found, heading = defaultdict(list), ""
    for source in sorted((_EXAMPLES / language).glob("*.txt")):
        for line in map(str.strip, source.read_text(encoding="utf-8").splitlines()):
            if line.startswith("["):
                heading = line[1:-1]
            elif line and not line.startswith("#"):
                found[heading].append(line)
    return dict(found)


class Writer:
    """Writes questions from a language's lines. Raises `ValueError` for a faulty line."""

    def __init__(self, language: Language, random: Random) -> None:
        self._sections, self._random = sections(language), random

    def examples(self) -> Iterator[Example]:
        """Each question, with its label."""
        for heading, lines in self._sections.items():
            for line in () if heading.startswith(("<", "frame ")) else lines:
                if not (parsed := _LINE.fullmatch(line)):
                    raise ValueError(f"[{heading}] has a line with no sign: {line}")
                choices = line.count("{") + line.count("<") + 3 * bool(parsed[1])
                for _ in range(min(_FEWEST + _PER_CHOICE * choices, _MOST)):
                    yield self._example(heading, *parsed.groups())

    def _example(self, heading: str, frame: str, sign: str, text: str) -> Example:
        chance = self._random.random
        if _DENIAL.search(text):
            denied = chance() < 0.6
            text = _DENIAL.sub(r"\2" if denied else r"\1", text)
            sign = _OPPOSITE[sign] if denied else sign
        if frame:
            text, turn = self._framed(frame, text)
            sign = {"+": sign, "-": _OPPOSITE[sign], "?": "?"}[turn]
        if chance() < 0.02 and "frame off_topic" in self._sections:
            heading, sign, text = OFF_TOPIC, "?", self._framed(OFF_TOPIC, text.rstrip("?"))[0]
        elif chance() < 0.3 and "frame any" in self._sections:
            text = self._framed("any", text)[0]
        text = self._filled(text).rstrip("?") + "?" * (chance() < 0.5)
        text = re.sub("[.,?!]", " ", text) if chance() < 0.25 else text
        words = text.split()
        if chance() < 0.2 and "<filler>" in self._sections:
            words.insert(self._random.randint(0, len(words)), self._filled("<filler>"))
        return " ".join(map(self._mistyped, words)), label_for(heading, sign)

    def _framed(self, frame: str, text: str) -> tuple[str, str]:
        """`text` in one of the frames, and the sign of that frame."""
        sign, _, around = self._pick(f"frame {frame}").partition(" ")
        return around.replace("_", text), sign

    def _filled(self, text: str) -> str:
        while _CHOICE.search(text) or _PART.search(text):
            while _CHOICE.search(text):
                text = _CHOICE.sub(lambda found: self._random.choice(found[1].split("|")), text)
            text = _PART.sub(lambda found: self._made_up(found[0]) or self._pick(found[0]), text)
        return text

    def _pick(self, heading: str) -> str:
        if heading not in self._sections:
            raise ValueError(f"There is no [{heading}].")
        return self._random.choice(self._sections[heading])

    def _made_up(self, part: str) -> str:
        random = self._random
        if part == "<unknown>":
            return "".join(random.choices("aaeeeiioubdfgkllmnnprrssttv", k=random.randint(5, 9)))
        face, other, *_ = faces = random.sample("123456", 6)
        size = random.choice((5, 5, 5, 6))
        roll = random.choice(
            [faces[:size], *(random.choices(faces[:n], k=size) for n in (2, 3, 4, 6))]
        )
        shapes = {"<five alike>": face * 5, "<four alike>": face * 4 + other, "<roll>": roll}
        return " ".join(shapes.get(part, ()))

    def _mistyped(self, word: str) -> str:
        if len(word) < 3 or self._random.random() > 0.04 or not word.isalpha():
            return word
        place = self._random.randrange(1, len(word))
        head, letter, tail = word[:place], word[place], word[place + 1 :]
        slips = (tail, letter * 2 + tail, tail[:1] + letter + tail[1:], "e" + tail)
        return head + self._random.choice(slips)
