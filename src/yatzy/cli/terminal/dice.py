"""Dice, drawn with their pips."""

from rich.text import Text

from yatzy.cli.streams import can_show, displayable
from yatzy.engine import Turn
from yatzy.i18n import Words

_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("o  ", "   ", "  o"),
    3: ("o  ", " o ", "  o"),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
# Four corners, then the top's and the side's stroke; the first that the terminal can show.
_LOOSE_FRAMES = ("╭╮╰╯─│", "┌┐└┘─│", "..''-|")
_KEPT_FRAMES = ("╔╗╚╝═║", "####=#")
_STYLES = {"loose": "bold", "kept": "bold green", "locked": "bold red"}
_DIE_WIDTH = 9


def draw_dice(turn: Turn, words: Words) -> Text:
    """Side by side, each with its number and whether it is kept or locked."""
    dice = [_die(face, _state(turn, place), words) for place, face in enumerate(turn.dice)]
    return Text("\n").join(Text(" ").join(row) for row in zip(*dice, strict=True))


def _state(turn: Turn, place: int) -> str:
    return "locked" if place in turn.locked else "kept" if place in turn.held else "loose"


def _die(face: int, state: str, words: Words) -> list[Text]:
    frame = next(filter(can_show, _LOOSE_FRAMES if state == "loose" else _KEPT_FRAMES))
    top_left, top_right, bottom_left, bottom_right, edge, side = list(frame)
    pip = next(filter(can_show, "●O"))
    label = str(face) if state == "loose" else words(f"play.die.{state}", face=face)
    rows = [
        top_left + edge * (_DIE_WIDTH - 2) + top_right,
        *(f"{side} {' '.join(row).replace('o', pip)} {side}" for row in _PIPS[face]),
        bottom_left + edge * (_DIE_WIDTH - 2) + bottom_right,
        displayable(label).center(_DIE_WIDTH),
    ]
    return [Text(row, _STYLES[state]) for row in rows]
