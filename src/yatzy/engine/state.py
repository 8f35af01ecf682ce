"""How a game stands: whose turn it is, who leads, and what an event does to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Self

from yatzy.engine.errors import IllegalMove, InvalidInput
from yatzy.engine.events import Event, Joined, Left, Returned, Rolled, Scored, Undone
from yatzy.engine.player import Player
from yatzy.engine.rules import Rules

Mode = Literal["real", "virtual"]


@dataclass(frozen=True)
class GameState:
    """Seats count from 0 and never change; `order` lists them as they play."""

    rules: Rules
    mode: Mode
    players: tuple[Player, ...]
    order: tuple[int, ...]
    events: tuple[Event, ...] = ()
    # Seats whose turn had begun when someone came late, or was reopened by undo.
    begun: frozenset[int] = frozenset()
    # Only for the caller who gave them to `new`. No rule or event uses a name.
    names: tuple[str, ...] = field(default=(), compare=False)

    @cached_property
    def current(self) -> int | None:
        """Whose turn it is: the active player with the fewest entries, earliest in order."""
        waiting = [seat for seat in self.order if self.players[seat].has_turns_left]
        first = min(waiting, key=self._entries, default=None)
        if first is not None and self.players[first].late:
            begun = (seat for seat in waiting if seat in self.begun)
            return min(begun, key=self._entries, default=first)
        return first

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have not left, in playing order."""
        return tuple(seat for seat in self.order if self.players[seat].active)

    @property
    def extra_rolls(self) -> tuple[int, ...]:
        """The seats that have an extra roll in each turn."""
        pads = enumerate(player.pad for player in self.players)
        return tuple(seat for seat, pad in pads if pad.rules.rolls > self.rules.rolls)

    @property
    def is_over(self) -> bool:
        """Whether everyone who has not left has a full pad."""
        return self.current is None

    @property
    def round(self) -> int:
        """The round of the player in turn, from 1. Once the game is over, the last."""
        return len(self.rules.boxes) if self.current is None else self._entries(self.current) + 1

    @property
    def ranking(self) -> tuple[tuple[int, int], ...]:
        """(place, seat), best first, less those who left with open boxes. Ties share a place."""
        totals = {
            seat: self.players[seat].pad.total
            for seat in self.order
            if self.players[seat].is_ranked
        }
        ahead = {seat: sum(other > totals[seat] for other in totals.values()) for seat in totals}
        return tuple((ahead[seat] + 1, seat) for seat in sorted(ahead, key=ahead.__getitem__))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats in first place. Empty until the game is over."""
        return tuple(seat for place, seat in self.ranking if place == 1) if self.is_over else ()

    def is_catching_up(self, seat: int) -> bool:
        """Whether a latecomer is still a whole turn behind someone."""
        earlier = self.order[: self.order.index(seat)]
        return self.players[seat].late and any(
            self._entries(other) - (other in earlier) > self._entries(seat) for other in self.active
        )

    def player(self, seat: int) -> Player:
        """The player in a seat. Raises `InvalidInput` if there is no such seat."""
        if isinstance(seat, float) or seat not in range(len(self.players)):
            raise InvalidInput("no_such_seat", seat=seat)
        return self.players[seat]

    def in_turn(self) -> tuple[int, Player]:
        """The seat and player to move. Raises `IllegalMove` once the game is over."""
        if self.current is None:
            raise IllegalMove("game_over")
        return self.current, self.players[self.current]

    def apply(self, event: Event) -> Self:
        """The game after `event`, which is taken on trust: the moves of `Game` are the checks."""
        players, order, begun = list(self.players), self.order, self.begun
        if isinstance(event, Joined):
            players.append(Player.new(self.rules, virtual=event.virtual, late=True))
            order += (event.seat,)
        players[event.seat] = players[event.seat].after(event, len(self.events))
        match event:
            case Joined() | Returned() if self.current is not None:
                begun |= {self.current}
            case Undone() | Rolled():
                begun |= {event.seat}
            case Scored() | Left():
                begun -= {event.seat}
        events = (*self.events, event)
        return type(self)(self.rules, self.mode, tuple(players), order, events, begun, self.names)

    def replay(self, events: Iterable[Event]) -> Self:
        """The game after these events, which are taken on trust."""
        game = self
        for event in events:
            game = game.apply(event)
        return game

    def _entries(self, seat: int) -> int:
        return len(self.players[seat].pad.entries)
