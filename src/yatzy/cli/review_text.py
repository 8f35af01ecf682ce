"""A review for the terminal, 80 columns wide, and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import wrap
from typing import Any

from rich.cells import cell_len, set_cell_size

from yatzy.cli.output import console
from yatzy.coach import wording
from yatzy.coach.results import Mistake, Move, PlayerReview, Review, Standing
from yatzy.i18n import Words, printable

WIDTH = 80
_COLUMN = 11
_BARS = " ▁▂▃▄▅▆▇█"


def print_review(review: Review, names: Sequence[str], words: Words) -> None:
    """`names` is by seat."""
    console().print(review_text(review, names, words), soft_wrap=True)


def review_text(review: Review, names: Sequence[str], words: Words) -> str:
    """The review as it is printed, the highest total first."""
    names = [printable(name) for name in names]
    lines = _wrapped(f"{words('coach.review.title')} {words.ruleset(review.rules)}")
    for player in sorted(review.players, key=lambda player: -player.total):
        lines += ["", *_player_lines(review, player, names[player.seat], words)]
    if len(review.players) > 1:
        lines += ["", words("coach.review.chances"), *_chance_lines(review, names, words)]
        lines += ["", *_wrapped(wording.assumptions(review, words))]
    if review.approximate:
        lines += ["", *_wrapped(wording.review_closeness(review, words))]
    return "\n".join(lines)


def review_json(review: Review, names: Sequence[str], words: Words) -> dict[str, Any]:
    """What `yatzy review --json` prints."""
    return {
        "rules": str(review.rules),
        "expected": review.expected,
        "approximate": review.approximate,
        "players": [_player_json(player, names[player.seat]) for player in review.players],
        "win_chances": [asdict(standing) for standing in review.standings],
        "assumes": wording.assumptions(review, words),
    }


def _player_lines(review: Review, player: PlayerReview, name: str, words: Words) -> Iterator[str]:
    yield from _wrapped(f"{name}: {words('format.points', count=player.total)}")
    yield from _wrapped(wording.praise(player, words), "  ")
    yield from _wrapped(wording.split_text(player, words), "  ")
    yield from _wrapped(wording.percentile_text(player, words), "  ")
    yield from _wrapped(wording.choices_note(player, words), "  ")
    if player.pad and (rolls := player.pad.rules.rolls) > review.rules.rolls:
        yield from _wrapped(words("review_page.extra_roll", rolls=rolls), "  ")
    if player.mistakes:
        yield f"  {words('coach.review.mistakes')}:"
    for number, mistake in enumerate(player.mistakes, start=1):
        yield from _wrapped(wording.mistake_text(mistake, review.rules, words), f"  {number}. ")
        if mistake.why:
            yield from _wrapped(wording.past_reason(mistake.why, words, mistake.played), "     ")


def _chance_lines(review: Review, names: Sequence[str], words: Words) -> Iterator[str]:
    """A row for each round and a column for each player, with a bar beside the figure."""
    yield _row(words("coach.review.round"), names)
    for standing in _round_ends(review.standings):
        label = str(standing.round) if standing.round else words("coach.review.start")
        yield _row(label, [_chance_cell(chance, words) for chance in standing.chances])


def _round_ends(standings: Sequence[Standing]) -> Iterator[Standing]:
    """The last standing of each round. A latecomer's turns belong to the round they fall in."""
    ends: dict[int, Standing] = {}
    for standing in standings:
        ends[max(standing.round, max(ends, default=0))] = standing
    return (Standing(round_, end.seat, end.chances) for round_, end in ends.items())


def _chance_cell(chance: float | None, words: Words) -> str:
    if chance is None:
        return "–"
    return f"{words.percent(chance)} {_BARS[round(chance * (len(_BARS) - 1))]}"


def _row(label: str, cells: Sequence[str]) -> str:
    fitted = (
        cell if cell_len(cell) <= _COLUMN else f"{set_cell_size(cell, _COLUMN - 1)}…"
        for cell in cells
    )
    padded = (" " * (_COLUMN - cell_len(cell)) + cell for cell in fitted)
    return " ".join([f"  {label:>5}", *padded]).rstrip()


def _wrapped(text: str, lead: str = "") -> list[str]:
    return wrap(text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))


def _player_json(player: PlayerReview, name: str) -> dict[str, Any]:
    return {
        "seat": player.seat,
        "name": name,
        "total": player.total,
        "percentile": player.percentile,
        **(asdict(player.split) if player.split else dict.fromkeys(["expected", "luck", "cost"])),
        "cost_to_win": player.cost_to_win if player.split else None,
        "mistakes": [_mistake_json(mistake) for mistake in player.mistakes],
        "choices": [_mistake_json(choice) for choice in player.choices],
    }


def _mistake_json(mistake: Mistake) -> dict[str, Any]:
    return {
        "round": mistake.round,
        "dice": list(mistake.dice),
        "rolls_left": mistake.rolls_left,
        "played": _move_json(mistake.played, mistake.played_points),
        "better": _move_json(mistake.better, mistake.better_points),
        "cost": mistake.cost,
        "doubt": mistake.doubt,
    }


def _move_json(move: Move, points: int | None) -> dict[str, Any]:
    return {"keep": list(move.keep)} if move.box is None else {"box": move.box, "points": points}
