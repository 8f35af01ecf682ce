"""The moments of a turn: what is worth a cheer, a sound, or a question before the next roll."""

from yatzy.engine import YATZY, Game, Player
from yatzy.engine.events import Rolled, Scored
from yatzy.engine.patterns import Run
from yatzy.web.views.boxes import Cell, cells


def saved_rolls(player: Player) -> int:
    """How many of the player's rolls left come from earlier turns."""
    own = max(0, player.pad.rules.rolls - len(player.turn.rolls))
    return player.turn.rolls_left - own


def cue(game: Game) -> str:
    """What the very last move was, as sound.js names it, or nothing."""
    match event := game.events[-1] if game.events else None:
        case Scored() if game.is_over:
            return "win"
        case Rolled():
            # Five alike are cheered once, when the last of them lands.
            return "yatzy" if len(set(event.dice)) == 1 else "rattle"
        case Scored():
            player = game.players[event.seat]
            if player.pad.bonus > player.pad.before(event.box).bonus:
                return "bonus"
            is_yatzy = event.extra or (event.box == YATZY and event.points)
            return "yatzy" if is_yatzy and not player.virtual else "pencil"
    return ""


def prize(player: Player) -> Cell | None:
    """The Yatzy, or the best straight, that fits an open box and that the next roll would spoil."""
    turn = player.turn
    kept = tuple(turn.dice[place] for place in turn.held)
    boxes = cells(player.pad, turn.dice)
    offers = [cell for cell in boxes if cell.state == "offer" and cell.box.score(turn.dice)]
    if yatzy := next((cell for cell in offers if cell.box.id == YATZY), None):
        return yatzy
    straights = [cell for cell in offers if isinstance(cell.box.pattern, Run)]
    best = max(straights, key=lambda cell: cell.points, default=None)
    return None if best is None or best.box.score(kept) else best
