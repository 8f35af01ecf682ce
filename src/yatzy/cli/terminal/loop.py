"""Show, read, act; until the players have had enough."""

import time
from collections.abc import Callable

from yatzy.cli.terminal import asking, moves, opening
from yatzy.cli.terminal.scene import Scene, guidance
from yatzy.cli.terminal.screen import Cancelled
from yatzy.cli.terminal.session import Session
from yatzy.cli.terminal.typed import Typed, read_line
from yatzy.engine import IllegalMove, YatzyError

Action = Callable[[Session, Typed], None]

# These mean the same however the game stands.
_QUESTIONS: dict[str, Action] = {
    "referee": asking.ask_referee,
    "pad": asking.show_scorecard,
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
    "undo": moves.undo,
    "correct": moves.correct,
    "join": moves.join,
    "computer": moves.add_computer,
    "leave": moves.leave,
    "remove": moves.remove,
    "rename": moves.rename,
    "abandon": moves.abandon,
    "rematch": opening.rematch,
}
_POLL_SECONDS = 0.05


def play(session: Session) -> None:
    """Returns when someone says stop. The end of input and Ctrl-C are left to the caller."""
    scene, screen = Scene(session), session.screen
    # A rematch from the browser leaves the table in its lobby, which is the browser's to start.
    while session.table.game:
        scene.tell_news()
        if _is_computers_turn(session):
            time.sleep(_POLL_SECONDS)
            session.remote.refresh()
            continue
        seat = None if session.table.is_deserted else session.game.current
        if not session.table.is_deserted:
            scene.draw()
        screen.say(guidance(session))
        line = screen.read("" if seat is None else session.table.names[seat])
        try:
            if not _run_line(session, line):
                return
        except Cancelled:
            screen.say(session.words("play.cancelled"))
        except YatzyError as error:
            # If the table or the server is gone, this raises and so ends the game.
            session.remote.refresh()
            screen.refuse(error)


def _is_computers_turn(session: Session) -> bool:
    seat = None if session.table.is_deserted else session.game.current
    return seat is not None and session.table.seats[seat].who.computer is not None


def _run_line(session: Session, line: str) -> bool:
    """Do what the line says, and tell whether to go on."""
    typed = read_line(line, session.game.rules, session.allowed, session.words.language)
    is_idle = session.game.is_over or session.table.is_deserted
    if typed.verb == "quit" or (typed.verb == "enter" and is_idle):
        return False
    has_moved_on = session.remote.refresh()
    if typed.verb in _QUESTIONS and session.table.game:
        _QUESTIONS[typed.verb](session, typed)
    elif not has_moved_on:
        _MOVES[typed.verb](session, typed)
    elif typed.verb != "enter":
        raise IllegalMove("stale_version")
    return True
