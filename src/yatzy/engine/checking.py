"""Checking events that come from elsewhere, by making the moves that they tell of."""

from yatzy.engine.errors import IllegalMove
from yatzy.engine.events import (
    TURN_EVENTS,
    Corrected,
    Event,
    Held,
    Joined,
    Left,
    Returned,
    Rolled,
    Scored,
    Uncorrected,
    Undone,
)
from yatzy.engine.game import Course, Game
from yatzy.engine.player import Player


class CheckedCourse(Course):
    """A `Course` that takes no event on trust."""

    # The seat in turn, for as long as the turn is known to go on.
    _rolling: int | None = None

    def add(self, event: Event) -> None:
        """Add an event. Raises as its move does, or `IllegalMove` if that gives another event."""
        if isinstance(event, TURN_EVENTS):
            is_same = _is_own_move(self._in_turn(event.seat), event)
        else:
            is_same = _make_move(self.game(), event).events[-1] == event
        if not is_same:
            raise IllegalMove("record_event_differs")
        super().add(event)
        self._rolling = event.seat if isinstance(event, (Rolled, Held)) else None

    def _in_turn(self, seat: int) -> Player:
        if seat != self._rolling and seat != (current := self.current()):
            raise IllegalMove("game_over" if current is None else "record_out_of_turn")
        return self._players[seat]


def _is_own_move(player: Player, event: Rolled | Held | Scored) -> bool:
    """Whether the player in turn gets just this event by making the move that it tells of."""
    if isinstance(event, Scored):
        made = player.entry_for(event.box, event.points, event.dice)
        return (made.points, made.extra, made.dice) == (event.points, event.extra, event.dice)
    turn = player.turn_to_roll()
    if isinstance(event, Held):
        return turn.check_hold(event.places) == event.places
    fresh: list[int] = []
    kept: list[int] = []
    for place, face in enumerate(event.dice):
        (kept if place in event.kept else fresh).append(face)
    keep = None if event.kept == turn.held else kept
    return turn.next_roll(player.pad.rules.dice, lambda _: fresh, keep) == (event.dice, event.kept)


def _make_move(
    game: Game, event: Corrected | Undone | Uncorrected | Joined | Left | Returned
) -> Game:
    match event:
        case Corrected():
            return game.correct(
                event.seat, event.wrong, box=event.box, points=event.points, dice=event.dice
            )
        case Undone():
            return game.undo(event.seat)
        case Uncorrected():
            return game.undo_correction(event.seat)
        case Joined():
            return game.join(virtual=event.virtual)
        case Left():
            return game.leave(event.seat)
        case Returned():
            return game.come_back(event.seat)
