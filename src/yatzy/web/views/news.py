"""What has just happened at a table, dice aside."""

from yatzy.engine import YATZY, Game
from yatzy.engine.events import Corrected, Held, Joined, Left, Returned, Rolled, Scored, Undone
from yatzy.i18n import Words


def announcement(game: Game, names: tuple[str, ...], words: Words) -> str:
    """A correction, an undo or a change of company, until the next entry."""
    latest = (event for event in reversed(game.events) if not isinstance(event, Rolled | Held))
    match event := next(latest, None):
        case Corrected():
            box = game.rules.box(event.box)
            return words("news.corrected", name=names[event.seat], points=event.points, box=box)
        case Undone() | Joined() | Left() | Returned():
            return words(f"news.{type(event).__name__.lower()}", name=names[event.seat])
    return ""


def cheer(game: Game, words: Words) -> str:
    """The word to shout when the very last move was a Yatzy or won the bonus."""
    event = game.events[-1] if game.events else None
    if not isinstance(event, Scored):
        return ""
    if event.extra or (event.box == YATZY and event.points):
        return f"{words.box(game.rules.box(YATZY))}!"
    pad = game.players[event.seat].pad
    return f"{words('pad.bonus')}!" if pad.bonus > pad.before(event.box).bonus else ""
