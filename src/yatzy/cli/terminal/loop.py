"""Show, read, act; until the players have had enough."""

import time
from collections.abc import Callable

from yatzy.cli.terminal import amending, asking, moves, opening
from yatzy.cli.terminal.scene import Scene, guidance
from yatzy.cli.terminal.screen import Cancelled
from yatzy.cli.terminal.sitting import Sitting
from yatzy.cli.terminal.typed import Typed, read_line
from yatzy.engine import IllegalMove, YatzyError

Action = Callable[[Sitting, Typed], None]

# These mean the same however the game stands.
_QUESTIONS: dict[str, Action] = {
    "referee": asking.ask_referee,
    "pad": asking.show_pad,
    "rules": asking.show_rules,
    "help": asking.show_help,
}
_MOVES: dict[str, Action] = {
    "enter": moves.enter,
    "numbers": moves.numbers,
    "roll": moves.roll,
    "keep": moves.keep,
    "keep_more": moves.keep_more,
    "score": moves.score,
    "hint": asking.hint,
    "undo": amending.undo,
    "correct": amending.correct,
    "join": amending.join,
    "computer": amending.add_computer,
    "leave": amending.leave,
    "remove": amending.remove,
    "rename": amending.rename,
    "abandon": amending.abandon,
    "rematch": opening.rematch,
}
_POLL_SECONDS = 0.05


def play(sitting: Sitting) -> None:
    """Returns when someone says stop. The end of input and Ctrl-C are left to the caller."""
    scene, screen = Scene(sitting), sitting.screen
    # A rematch from the browser leaves the table in its lobby, which is the browser's to start.
    while sitting.table.game:
        scene.tell_news()
        if _is_computers_turn(sitting):
            time.sleep(_POLL_SECONDS)
            sitting.remote.refresh()
            continue
        seat = None if sitting.table.is_deserted else sitting.game.current
        if not sitting.table.is_deserted:
            scene.draw()
        screen.say(guidance(sitting))
        line = screen.read("" if seat is None else sitting.table.names[seat])
        try:
            if not _run_line(sitting, line):
                return
        except Cancelled:
            screen.say(sitting.words("play.cancelled"))
        except YatzyError as error:
            # If the table or the server is gone, this raises and so ends the game.
            sitting.remote.refresh()
            screen.refuse(error)


def _is_computers_turn(sitting: Sitting) -> bool:
    seat = None if sitting.table.is_deserted else sitting.game.current
    return seat is not None and sitting.table.seats[seat].who.computer is not None


def _run_line(sitting: Sitting, line: str) -> bool:
    """Do what the line says, and tell whether to go on."""
    typed = read_line(line, sitting.game.rules, sitting.allowed, sitting.words.language)
    is_idle = sitting.game.is_over or sitting.table.is_deserted
    if typed.verb == "quit" or (typed.verb == "enter" and is_idle):
        return False
    has_moved_on = sitting.remote.refresh()
    if typed.verb in _QUESTIONS and sitting.table.game:
        _QUESTIONS[typed.verb](sitting, typed)
    elif not has_moved_on:
        _MOVES[typed.verb](sitting, typed)
    elif typed.verb != "enter":
        raise IllegalMove("stale_version")
    return True
