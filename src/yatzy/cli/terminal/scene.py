"""What is on the screen when a player is asked to type: what has happened, and the turn."""

from collections.abc import Iterator

from rich.rule import Rule
from rich.text import Text

from yatzy.cli.output import displayable
from yatzy.cli.terminal.asking import show_scorecard
from yatzy.cli.terminal.drawing import (
    SEAT_COLOURS,
    bonus_line,
    draw_board,
    draw_dice,
    draw_ranking,
    standings,
)
from yatzy.cli.terminal.screen import styled
from yatzy.cli.terminal.session import Session
from yatzy.engine import Dice, Game, Turn
from yatzy.engine.events import (
    Corrected,
    Event,
    Joined,
    Left,
    Returned,
    Rolled,
    Scored,
    Uncorrected,
    Undone,
)
from yatzy.i18n import Words
from yatzy.model import Table, game_at
from yatzy.tables.news import announcement, correction, last_entry, reminders, rule_note


class Scene:
    """Shows only what is new, so that an answer or a refusal stays in sight."""

    def __init__(self, session: Session) -> None:
        self._sitting = session
        self._game_id = session.table.game_id
        self._told = _before_computer_moves(session.table)
        self._rounds_shown = 0
        self._drawn: tuple[int, Dice] | None = None
        self._has_explained = False

    def tell_news(self) -> None:
        """Show what has happened since the last time."""
        session = self._sitting
        if session.table.game_id != self._game_id:
            self._game_id = session.table.game_id
            self._told = _before_computer_moves(session.table)
            self._rounds_shown, session.real_dice = 0, ()
        if len(session.game.events) > len(self._told.events):
            session.real_dice = ()
        self._show_scorecard_once_a_round()
        for line in _news(session.table, self._told, session.words):
            session.screen.show(line)
        self._told = session.game

    def _show_scorecard_once_a_round(self) -> None:
        """Before the computers' turns are told, so that the scorecard does not scroll them away."""
        session, game = self._sitting, self._sitting.game
        rounds = min((len(game.players[seat].pad.entries) for seat in session.humans), default=0)
        if self._rounds_shown < rounds < len(game.rules.boxes):
            self._rounds_shown = rounds
            show_scorecard(session)
            session.screen.show()

    def draw(self) -> None:
        """The result or the turn, unless it is already there."""
        session = self._sitting
        state = (session.table.version, session.real_dice)
        if state == self._drawn:
            return
        self._drawn = state
        if session.game.is_over:
            self._draw_result()
        else:
            self._draw_heading()
            self._draw_turn()

    def _draw_result(self) -> None:
        session = self._sitting
        show_scorecard(session)
        self._draw_rule(session.words("result.over"), "green")
        for drawing in draw_ranking(session.game, session.table.names, session.words):
            session.screen.show(drawing)

    def _draw_heading(self) -> None:
        game, words = self._sitting.game, self._sitting.words
        seat, _ = game.in_turn()
        parts = [
            words("table.turn", name=self._sitting.table.names[seat]),
            words("table.round", round=game.round, rounds=len(game.rules.boxes)),
        ]
        if game.is_catching_up(seat):
            parts.append(words("table.catching_up"))
        self._draw_rule(" · ".join(parts), SEAT_COLOURS[seat])

    def _draw_rule(self, title: str, colour: str) -> None:
        screen, line = self._sitting.screen, displayable("─")
        screen.show()
        screen.show(
            Rule(styled(title, f"bold {colour}"), characters=line, style=colour, align="left")
        )

    def _draw_turn(self) -> None:
        session, game = self._sitting, self._sitting.preview
        screen, words, player = session.screen, session.words, game.in_turn()[1]
        dice = player.turn.dice
        if dice:
            screen.show(draw_dice(player.turn, words))
        if dice or not player.virtual:
            screen.show(draw_board(player.pad, dice, words))
        screen.say(bonus_line(session.table, player.pad, words))
        if not dice and not session.table.hides_totals:
            screen.say(standings(game, session.table.names, words))
        if dice and not self._has_explained:
            self._has_explained = True
            screen.say(words("play.legend"), "dim")
        screen.say(rule_note(player, words), "yellow")
        if not player.virtual and (unseen := reminders(player, words)):
            screen.say(words("table.remember", rules=" · ".join(unseen)), "yellow")
        if not player.virtual and player.pad.takes_jokers and not dice:
            screen.say(words("play.joker_reminder"), "yellow")


def guidance(session: Session) -> str:
    """What can be typed just now, with examples that would work."""
    game, words = session.game, session.words
    if game.is_over:
        return words("play.now.over")
    if session.table.is_deserted:
        return words("play.now.deserted")
    player, allowed = session.player, session.allowed
    turn, dice = player.turn, player.turn.dice or session.real_dice
    only = ".only" if len(allowed) == 1 else ""
    if not dice:
        if player.virtual:
            return words("play.now.roll", count=turn.rolls_left)
        points = game.rules.possible_points(allowed[0]) or (0,)
        box = game.rules.box(allowed[0])
        return words(f"play.now.real{only}", box=box, points=points[len(points) // 2])
    awards = player.pad.awards(dice)
    box = game.rules.box(max(awards, key=lambda box_id: awards[box_id].points))
    if not player.virtual or not turn.rolls_left:
        return words(f"play.now.{'last' if player.virtual else 'real_box'}{only}", box=box)
    rolls = words("table.rolls_left", count=turn.rolls_left)
    key = "play.now.locked" if turn.locked else "play.now.keep"
    return words(key, rolls=rolls, keep=_example_keep(turn))


def _example_keep(turn: Turn) -> str:
    """The commonest face that is not locked: an example of the form, and no advice."""
    free = [face for place, face in enumerate(turn.dice) if place not in turn.locked]
    commonest = max(free, key=lambda face: (free.count(face), face))
    return str(commonest) * max(1, min(free.count(commonest), len(free) - 1))


def _before_computer_moves(table: Table) -> Game:
    """The game just after a person's last move, so that the computers' later moves are told."""
    game = game_at(table)
    events = list(game.events)
    while events and table.seats[events[-1].seat].who.computer:
        events.pop()
    return game.opening().replay(events)


def _news(table: Table, told: Game, words: Words) -> Iterator[Text]:
    """A line for each event since `told`, which is an earlier state of the table's game."""
    for event in game_at(table).events[len(told.events) :]:
        if line := _sentence(event, table, told, words):
            style = SEAT_COLOURS[event.seat]
            yield styled(line, style if isinstance(event, Rolled) else f"bold {style}")
        told = told.apply(event)


def _sentence(event: Event, table: Table, before: Game, words: Words) -> str:
    """Empty for a person's roll, which is drawn instead, and for a hold, which its roll shows."""
    who = table.seats[event.seat].who
    match event:
        case Rolled(dice=dice, kept=kept) if who.computer:
            keep = sorted(dice[place] for place in kept)
            again = "rolled_all" if before.players[event.seat].turn.dice else "rolled"
            key = f"play.news.{'kept' if kept else again}"
            return words(key, name=who.name, keep=keep, dice=sorted(dice))
        case Scored():
            return last_entry(before.apply(event), table.names, words)
        case Corrected():
            return correction(before, event, who.name, words)
        case Undone() | Uncorrected():
            return announcement(before.apply(event), table.names, words)
        case Joined() | Left() | Returned():
            return words(f"play.news.{type(event).__name__.lower()}", name=who.name)
    return ""
