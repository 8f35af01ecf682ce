"""A seat in a game, and what each event does to it."""

from dataclasses import dataclass, replace

from yatzy.engine.events import Corrected, Event, Held, Left, Returned, Rolled, Scored, Undone
from yatzy.engine.pad import Entry, Pad
from yatzy.engine.rules import Rules
from yatzy.engine.turn import Roll, Turn


@dataclass(frozen=True)
class Player:
    pad: Pad
    turn: Turn
    virtual: bool
    active: bool = True
    # Joined or came back in mid-game.
    late: bool = False
    # Where each of the pad's entries stands among the game's events.
    entered_at: tuple[int, ...] = ()

    @classmethod
    def new(cls, rules: Rules, *, virtual: bool, late: bool = False) -> "Player":
        return cls(Pad(rules), Turn(rules.rolls), virtual, late=late)

    def after(self, event: Event, number: int) -> "Player":
        """This player once the game's event with that number has happened to them."""
        match event:
            case Rolled():
                return replace(self, turn=self._turn_after(event))
            case Held():
                return replace(self, turn=replace(self.turn, held=event.places))
            case Scored():
                return self._scored(event, number)
            case Corrected():
                right = Entry(event.box, event.points, event.extra, event.dice)
                entries = (right if old.box == event.wrong else old for old in self.pad.entries)
                return replace(self, pad=replace(self.pad, entries=tuple(entries)))
            case Undone():
                return replace(
                    self,
                    pad=replace(self.pad, entries=self.pad.entries[:-1]),
                    turn=self.pad.entries[-1].turn or self.turn,
                    entered_at=self.entered_at[:-1],
                )
            case Left():
                return replace(self, active=False)
            case Returned():
                return replace(self, active=True, late=True)
        return self

    def _turn_after(self, event: Rolled) -> Turn:
        return Turn(
            rolls_left=self.turn.rolls_left - 1,
            rolls=(*self.turn.rolls, Roll(event.dice, event.kept)),
            held=event.kept,
            locked=event.kept if self.pad.rules.locked_dice else (),
        )

    def _scored(self, event: Scored, number: int) -> "Player":
        rules = self.pad.rules
        turn = self.turn if self.virtual else None
        saved = turn.rolls_left if turn and rules.saves_rolls else 0
        return replace(
            self,
            pad=self.pad.with_entry(Entry(event.box, event.points, event.extra, event.dice, turn)),
            turn=Turn(rules.rolls + saved),
            entered_at=(*self.entered_at, number),
        )
