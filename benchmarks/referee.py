"""How well the referee does on a file of labelled questions.

    python -m benchmarks.referee tests/referee/held_out.jsonl

Each line is an object with `question`, `lang` and `topics`, the acceptable topic ids, which is
empty for a question that should be declined. Only totals are printed, so that a held-out set
stays unseen.
"""

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from yatzy.referee import ask, warm_up


@dataclass(frozen=True)
class Results:
    on_topic: int
    off_topic: int
    right: int
    declined: int
    # Rulings on another topic than the one asked about, or on a question that was off topic.
    wrong: int
    seconds: tuple[float, ...]

    @property
    def questions(self) -> int:
        return self.on_topic + self.off_topic


def measure(path: Path) -> Results:
    lines = path.read_text(encoding="utf-8").splitlines()
    outcomes, seconds = [], []
    for case in map(json.loads, filter(str.strip, lines)):
        started = time.perf_counter()
        topic = ask(case["question"], language=case["lang"]).topic
        seconds.append(time.perf_counter() - started)
        outcomes.append((topic, case["topics"]))
    return Results(
        on_topic=sum(bool(wanted) for _, wanted in outcomes),
        off_topic=sum(not wanted for _, wanted in outcomes),
        right=sum(topic in wanted for topic, wanted in outcomes),
        declined=sum(topic is None and not wanted for topic, wanted in outcomes),
        wrong=sum(topic is not None and topic not in wanted for topic, wanted in outcomes),
        seconds=tuple(seconds),
    )


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "none asked"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the referee on labelled questions.")
    parser.add_argument("questions", type=Path, help="a JSON Lines file")
    path = parser.parse_args().questions
    started = time.perf_counter()
    warm_up()
    start_up = time.perf_counter() - started
    results = measure(path)
    print(f"right topic:        {share(results.right, results.on_topic)}")
    print(f"off-topic declined: {share(results.declined, results.off_topic)}")
    print(f"wrong rulings:      {share(results.wrong, results.questions)}")
    print(f"median answer:      {median(results.seconds) * 1000:.1f} ms")
    print(f"slowest answer:     {max(results.seconds) * 1000:.1f} ms")
    print(f"start-up:           {start_up:.2f} s")


if __name__ == "__main__":
    main()
