"""The typed commands that only ask: the coach, the referee, the rules, the scores and help."""

import re
import time
from collections.abc import Iterable
from typing import Any

from rich.padding import Padding
from rich.table import Table

from yatzy import model, referee
from yatzy.cli.terminal.drawing import draw_scorecard, pace_legend
from yatzy.cli.terminal.screen import Screen, styled
from yatzy.cli.terminal.session import Session
from yatzy.cli.terminal.typed import Typed, read_keep
from yatzy.engine import Dice, IllegalMove, InvalidInput, Rules, check_dice, parse_dice
from yatzy.engine.dice import places_of
from yatzy.web.schemas import HintAnswer

COACH_PATIENCE_SECONDS = 15.0
_ALTERNATIVES_SHOWN = 3
_HELP_BY_MODE = {
    "virtual": ("enter", "keep", "keep_more", "roll", "roll_some", "box", "strike", "undo"),
    "real": ("points", "dice", "box_dice", "strike", "undo", "correct"),
}
_HELP_FOR_ALL = ("hint", "referee", "pad", "rules", "join", "computer", "leave", "quit")


def hint(session: Session, typed: Typed) -> None:
    """Show the coach's advice. Raises `IllegalMove` for a player without hints."""
    screen, words = session.screen, session.words
    seat, player = session.game.in_turn()
    if not session.table.seats[seat].who.hints_allowed:
        raise IllegalMove("hints_not_chosen", name=session.table.names[seat])
    if player.virtual and not player.turn.dice:
        raise IllegalMove("roll_first")
    answer = _await_coach(session, {} if player.virtual else _real_roll(session, typed))
    if not answer.options:
        return screen.say(answer.message, "yellow")
    best, *others = answer.options
    screen.say(words("play.coach_says", move=best.text), "bold cyan")
    screen.say(answer.message)
    if others:
        screen.say(f"{words('coach_page.alternatives')}:", "dim")
        rows = [(option.text, option.cost_text) for option in others[:_ALTERNATIVES_SHOWN]]
        screen.show(_two_columns(rows, "dim", "dim"))
    return None


def _await_coach(session: Session, roll: dict[str, Any]) -> HintAnswer:
    """The coach is often only seconds from ready, so it gets a little time."""
    answer = session.remote.hint(**roll)
    if answer.coach == "thinking":
        session.screen.say(session.words("play.coach_wait"), "dim")
    deadline = time.monotonic() + COACH_PATIENCE_SECONDS
    while answer.coach == "thinking" and time.monotonic() < deadline:
        time.sleep(0.2)
        answer = session.remote.hint(**roll)
    return answer


def _real_roll(session: Session, typed: Typed) -> dict[str, Any]:
    """What the coach cannot see of real dice."""
    rules, words, ask = session.game.in_turn()[1].pad.rules, session.words, session.screen.ask
    dice = typed.dice or session.real_dice
    dice = dice or ask(words("play.ask.dice"), lambda line: _whole_roll(line, rules))
    session.real_dice = dice = check_dice(dice, rules.dice)
    rolls_left = ask(words("play.ask.rolls_left"), _count)
    locked: Dice = ()
    if rules.locked_dice and rolls_left and (rules.saves_rolls or rolls_left < rules.rolls - 1):
        locked = ask(words("play.ask.locked"), lambda line: _among(line, dice))
    return {"dice": dice, "rolls_left": rolls_left, "locked": locked}


def _whole_roll(line: str, rules: Rules) -> Dice:
    return check_dice(parse_dice(line), rules.dice)


def _count(line: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", line):
        raise InvalidInput("number_needed")
    return int(line)


def _among(line: str, dice: Dice) -> Dice:
    return tuple(dice[place] for place in places_of(read_keep(line), dice))


def ask_referee(session: Session, typed: Typed) -> None:
    """Show the ruling on a question, asking for one unless it was typed."""
    screen, words = session.screen, session.words
    question = typed.text or screen.ask(words("play.ask.question"), str)
    ruling = referee.ask(
        question,
        session.preview,
        words.language,
        seats=session.humans,
        names=session.table.names,
        hides_totals=session.table.hides_totals,
    )
    screen.say(words("referee.says", lead=ruling.lead), "bold cyan")
    screen.say(ruling.answer.removeprefix(ruling.lead).strip())
    if ruling.link:
        screen.say(words("cli.ask.to_coach"), "dim")


def show_rules(session: Session, _: Typed) -> None:
    """Show the table's rules."""
    show_sheet(session.screen, session.table)


def show_sheet(screen: Screen, table: model.Table) -> None:
    """Show a game, its kind of dice and its house rules."""
    sheet = referee.sheet(table.rules, screen.words.language, table.names_with_extra_roll)
    screen.say(f"{sheet.game} · {screen.words(f'mode.{table.mode}')}", "bold")
    if sheet.house_rules:
        screen.show(_two_columns(sheet.house_rules, "yellow"))
    screen.say(sheet.rest)
    if sheet.values:
        screen.say(sheet.values_title)
        screen.show(_two_columns(sheet.values))


def show_scorecard(session: Session, _: Typed | None = None) -> None:
    """Show everyone's columns."""
    screen = session.screen
    screen.show()
    for drawing in draw_scorecard(session.table, session.words, screen.width):
        screen.show(drawing)
    screen.say(pace_legend(session.table, session.words), "dim")


def show_help(session: Session, _: Typed) -> None:
    """List what can be typed with this kind of dice."""
    words = session.words
    topics = (*_HELP_BY_MODE[session.table.mode], *_HELP_FOR_ALL)
    rows = [(words(f"play.help.{topic}.type"), words(f"play.help.{topic}")) for topic in topics]
    session.screen.show(_two_columns(rows, "bold cyan"))
    session.screen.say(words("play.help.about"), "dim")


def _two_columns(rows: Iterable[tuple[str, str]], left: str = "", right: str = "") -> Padding:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=28)
    for label, text in rows:
        grid.add_row(styled(label, left), styled(text, right))
    return Padding(grid, (0, 0, 0, 2), expand=False)
