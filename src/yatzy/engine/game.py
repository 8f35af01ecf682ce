"""A game: every move gives a new one, or raises an error and changes nothing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Literal

from yatzy.engine.dice import fair_roll
from yatzy.engine.errors import IllegalMove, InvalidInput, check_items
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
from yatzy.engine.player import Player
from yatzy.engine.rules import Rules
from yatzy.engine.turn import Roller as Roller

Mode = Literal["real", "virtual"]

# At once. Those who have left keep their seats, up to `MAX_SEATS` in all.
MAX_PLAYERS = 6
MAX_SEATS = 12


@dataclass(frozen=True)
class Game:
    """How a game stands, and the moves that may be made in it.

    Seats count from 0 and never change; `order` lists them as they play.
    """

    rules: Rules
    mode: Mode
    players: tuple[Player, ...]
    order: tuple[int, ...]
    events: tuple[Event, ...] = ()
    # Seats whose turn had begun when someone came late, or was reopened by undo.
    begun: frozenset[int] = frozenset()
    # Only for the caller who gave them to `new`. No rule or event uses a name.
    names: tuple[str, ...] = field(default=(), compare=False)
    # Whether anything was done to the game after it had first ended.
    is_amended: bool = field(default=False, compare=False)

    @classmethod
    def new(
        cls,
        rules: Rules | str,
        players: int | Sequence[str],
        mode: Mode = "virtual",
        *,
        first: int = 0,
        virtual_seats: Collection[int] = (),
        extra_rolls: Collection[int] = (),
    ) -> "Game":
        """A game that goes clockwise from `first`. `players` is their number or their names.

        `virtual_seats` never touch real dice, and the seats in `extra_rolls` have one more roll in
        each turn. Raises `InvalidInput`.
        """
        extra_rolls = check_items(extra_rolls, int, "extra_rolls")
        rules = Rules.parse(rules).with_extra_roll(bool(extra_rolls))
        names: tuple[str, ...] = ()
        if not isinstance(players, int | Integral):
            names = check_items(players, str, "players")
            players = len(names)
        virtual_seats = check_items(virtual_seats, int, "virtual_seats")
        check_table(rules, players, mode)
        seats = range(players)
        for seat in (first, *extra_rolls):
            if isinstance(seat, float) or seat not in seats:
                raise InvalidInput("no_such_seat", seat=seat)
        virtual = [mode == "virtual" or seat in virtual_seats for seat in seats]
        return cls(
            rules,
            mode,
            players=tuple(
                Player.new(rules, virtual=virtual[seat], extra_roll=seat in extra_rolls)
                for seat in seats
            ),
            order=tuple((first + seat) % players for seat in seats),
            names=names,
        )

    @classmethod
    def before(
        cls,
        events: Iterable[Event],
        rules: Rules,
        mode: Mode,
        first: int,
        virtual: Sequence[bool],
        extra_rolls: Collection[int],
    ) -> "Game":
        """The game that `events` began from. `virtual` has one item for every seat by the end."""
        seats = len(virtual) - sum(isinstance(event, Joined) for event in events)
        rolled_for = [seat for seat, is_virtual in enumerate(virtual) if is_virtual]
        return cls.new(
            rules, seats, mode, first=first, virtual_seats=rolled_for, extra_rolls=extra_rolls
        )

    @cached_property
    def current(self) -> int | None:
        """Whose turn it is: the active player with the fewest entries, earliest in order."""
        return _current(self.players, self.order, self.begun)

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
        places = places_by(totals)
        return tuple((places[seat], seat) for seat in sorted(places, key=places.__getitem__))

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

    def apply(self, event: Event) -> "Game":
        """The game after `event`, which is taken on trust: the moves are the checks."""
        return self.replay((event,))

    def replay(self, events: Iterable[Event]) -> "Game":
        """The game after these events, which are taken on trust."""
        course = Course(self)
        for event in events:
            course.add(event)
        return course.game()

    def hold(self, places: Iterable[int]) -> "Game":
        """Set aside the dice in these places, counted from 0, and release the others.

        Raises `IllegalMove` with real dice, before the first roll, after the last, or if a locked
        die is left out, and `InvalidInput` for a place that has no die.
        """
        seat, player = self.in_turn()
        turn = player.turn_to_roll()
        return self.apply(Held(seat, turn.check_hold(check_items(places, int, "places"))))

    def roll(self, roller: Roller = fair_roll, keep: Iterable[int] | None = None) -> "Game":
        """Roll all but the held dice, or all but the faces in `keep`. `roller` gives the faces.

        Raises `IllegalMove` with real dice, with no rolls left, or if a locked die would go.
        """
        if not callable(roller):
            raise InvalidInput("bad_argument", name="roller", value=roller)
        seat, player = self.in_turn()
        turn = player.turn_to_roll()
        faces = None if keep is None else check_items(keep, int, "keep")
        return self.apply(Rolled(seat, *turn.next_roll(self.rules.dice, roller, faces)))

    def score(
        self, box: str, *, points: int | None = None, dice: Iterable[int] | None = None
    ) -> "Game":
        """End the turn in `box`. With real dice, give the `points` or the `dice`.

        Raises `IllegalMove` before a roll or if the box cannot take them, and `InvalidInput` for
        an unknown box.
        """
        seat, player = self.in_turn()
        entry = player.entry_for(box, points, dice)
        return self.apply(Scored(seat, entry.box, entry.points, entry.extra, entry.dice))

    def strike(self, box: str) -> "Game":
        """End the turn with 0 in `box`, whatever the dice. Raises as `score`."""
        return self.score(box, points=0)

    def last_to_enter(self, seats: Iterable[int]) -> int | None:
        """Which of these players, leavers aside, made the latest entry."""
        entered = [seat for seat in seats if seat in self.active and self._entries(seat)]
        return max(entered, key=lambda seat: self.players[seat].entered_at[-1], default=None)

    def undo(self, seat: int | None = None) -> "Game":
        """Reopen a player's last entry; by default the latest in the game.

        Raises `IllegalMove` if there is none, or the player has left or has rolled again.
        """
        seat = self.last_to_enter(self.order) if seat is None else seat
        if seat is None or not self._present(seat).pad.entries:
            raise IllegalMove("nothing_to_undo")
        if self.players[seat].turn.dice:
            raise IllegalMove("undo_too_late")
        return self.apply(Undone(seat))

    def correct(
        self,
        seat: int,
        wrong: str,
        *,
        box: str | None = None,
        points: int | None = None,
        dice: Iterable[int] | None = None,
    ) -> "Game":
        """Replace the entry in the box `wrong`, moving it to `box` if one is given.

        Raises `IllegalMove` without real dice, or if this or a later entry would break the rules.
        """
        if self.player(seat).virtual:
            raise IllegalMove("real_dice_only")
        entry = self.players[seat].pad.correction_for(wrong, box or wrong, points=points, dice=dice)
        return self.apply(Corrected(seat, wrong, entry.box, entry.points, entry.extra, entry.dice))

    def undo_correction(self, seat: int) -> "Game":
        """Take back a correction. Raises `IllegalMove` unless it was the seat's last change."""
        change = self.player(seat).last_change
        if change is None or change.replaced is None:
            raise IllegalMove("nothing_to_undo")
        return self.apply(Uncorrected(seat))

    def undo_last(self, seat: int) -> "Game":
        """Take back the seat's last change, be it an entry or a correction. Raises as `undo`."""
        change = self.player(seat).last_change
        return self.undo_correction(seat) if change and change.replaced else self.undo(seat)

    def join(self, *, virtual: bool = False) -> "Game":
        """Add a seat, last in order.

        Raises `InvalidInput` if six are playing, and `IllegalMove` once the game is over.
        """
        self.in_turn()
        check_table(self.rules, len(self.active) + 1, self.mode)
        if len(self.players) >= MAX_SEATS:
            raise InvalidInput("too_many_seats", limit=MAX_SEATS)
        return self.apply(Joined(len(self.players), virtual or self.mode == "virtual"))

    def leave(self, seat: int) -> "Game":
        """Skip this player from now on. With open boxes, that gives up the win.

        Raises `IllegalMove` for the last player, one who has left, or once the game is over.
        """
        self.in_turn()
        self._present(seat)
        if self.active == (seat,):
            raise IllegalMove("last_player")
        return self.apply(Left(seat))

    def come_back(self, seat: int) -> "Game":
        """Let a leaver play on and catch up.

        Raises `IllegalMove` if they never left, and `InvalidInput` if six are playing.
        """
        if self.player(seat).active:
            raise IllegalMove("player_present")
        check_table(self.rules, len(self.active) + 1, self.mode)
        return self.apply(Returned(seat))

    def opening(self) -> "Game":
        """This game before its first event."""
        virtual = [player.virtual for player in self.players]
        return Game.before(
            self.events, self.rules, self.mode, self.order[0], virtual, self.extra_rolls
        )

    def _entries(self, seat: int) -> int:
        return len(self.players[seat].pad.entries)

    def _present(self, seat: int) -> Player:
        if not self.player(seat).active:
            raise IllegalMove("player_left")
        return self.players[seat]


class Course:
    """A game while events are added to it, which spares making a `Game` for each one."""

    def __init__(self, game: Game) -> None:
        self._start = game
        self._players, self._order, self._begun = list(game.players), game.order, game.begun
        self._is_amended = game.is_amended
        self._added: list[Event] = []
        self._next_number = len(game.events)

    def game(self) -> Game:
        """The game as it stands."""
        start, players = self._start, tuple(self._players)
        events = start.events + tuple(self._added)
        return Game(
            start.rules, start.mode, players, self._order, events, self._begun, start.names,
            self._is_amended,
        )  # fmt: skip

    def add(self, event: Event) -> None:
        """Add an event on trust."""
        seat, players = event.seat, self._players
        if not isinstance(event, TURN_EVENTS):
            current = self.current()
            self._is_amended |= current is None
            if isinstance(event, Joined | Returned) and current is not None:
                self._begun |= {current}
            if isinstance(event, Joined):
                players.append(Player.new(self._start.rules, virtual=event.virtual, late=True))
                self._order += (seat,)
        if seat in self._begun:
            if isinstance(event, (Scored, Left)):
                self._begun -= {seat}
        elif isinstance(event, (Rolled, Undone)):
            self._begun |= {seat}
        players[seat] = players[seat].after(event, self._next_number)
        self._added.append(event)
        self._next_number += 1

    def current(self) -> int | None:
        """As `Game.current`."""
        return _current(self._players, self._order, self._begun)


def _current(players: Sequence[Player], order: Sequence[int], begun: Collection[int]) -> int | None:
    first = _furthest_behind(players, order)
    if first is not None and players[first].late:
        interrupted = _furthest_behind(players, [seat for seat in order if seat in begun])
        return first if interrupted is None else interrupted
    return first


def _furthest_behind(players: Sequence[Player], seats: Iterable[int]) -> int | None:
    """The first of those with the fewest entries, among the players who have turns left."""
    found, fewest = None, 0
    for seat in seats:
        entries = len(players[seat].pad.entries)
        if (found is None or entries < fewest) and players[seat].has_turns_left:
            found, fewest = seat, entries
    return found


def places_by(totals: dict[int, int]) -> dict[int, int]:
    """Each seat's place, from its total. Ties share a place."""
    return {seat: 1 + sum(other > own for other in totals.values()) for seat, own in totals.items()}


def check_table(rules: Rules, players: int, mode: Mode) -> None:
    """Raises `InvalidInput` if so many players, or such dice, cannot play by these rules."""
    if mode not in ("real", "virtual"):
        raise InvalidInput("bad_mode")
    if players < 1:
        raise InvalidInput("no_players")
    if players > MAX_PLAYERS:
        raise InvalidInput("too_many_players", limit=MAX_PLAYERS)
    for rule in rules.house_rules:
        if rule.needs_real_dice and mode == "virtual":
            raise InvalidInput("rule_needs_real_dice", rule=rule, name=rule.name)
