"""A seat in a game, and what each event does to it."""

from dataclasses import dataclass, field, replace

from yatzy.engine.events import (
    Corrected,
    Event,
    Held,
    Left,
    Returned,
    Rolled,
    Scored,
    Uncorrected,
    Undone,
)
from yatzy.engine.pad import Entry, Pad
from yatzy.engine.rules import Rules
from yatzy.engine.turn import Roll, Turn


@dataclass(frozen=True)
class Change:
    """An entry that was made, or that replaced the entry `replaced`.

    `at` is its number among the game's events, and `index` its place among the pad's entries.
    """

    at: int
    index: int
    entry: Entry
    replaced: Entry | None = None


@dataclass(frozen=True)
class Player:
    """One seat's pad and dice. `virtual` is whether the program rolls for it."""

    pad: Pad
    turn: Turn
    virtual: bool
    active: bool = True
    # Joined or came back in mid-game.
    late: bool = False
    # Where each of the pad's entries stands among the game's events.
    entered_at: tuple[int, ...] = ()
    # The corrections that still stand, oldest first.
    corrections: tuple[Change, ...] = ()
    # What the latest undo took back.
    undone: Change | None = field(default=None, compare=False)

    @classmethod
    def new(
        cls, rules: Rules, *, virtual: bool, late: bool = False, extra_roll: bool = False
    ) -> "Player":
        """A player with an empty pad, who has yet to roll."""
        rules = rules.for_player(extra_roll=extra_roll)
        return cls(Pad(rules), Turn(rules.rolls), virtual, late=late)

    @property
    def has_turns_left(self) -> bool:
        """Whether the player is still here and has an open box."""
        return self.active and not self.pad.is_full

    @property
    def is_ranked(self) -> bool:
        """Whether the total counts. Only leaving with open boxes gives that up."""
        return self.active or self.pad.is_full

    @property
    def last_entry(self) -> Change | None:
        """The latest entry as it reads now, if there is one."""
        entries = self.pad.entries
        return Change(self.entered_at[-1], len(entries) - 1, entries[-1]) if entries else None

    @property
    def last_change(self) -> Change | None:
        """The latest entry or correction, whichever came last."""
        if self.corrections and self.corrections[-1].at > self.entered_at[-1]:
            return self.corrections[-1]
        return self.last_entry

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
                index = list(self.pad.boxes).index(event.wrong)
                right = Entry(event.box, event.points, event.extra, event.dice)
                change = Change(number, index, right, self.pad.entries[index])
                corrections = (*self.corrections, change)
                return replace(self, pad=self._pad_with(index, right), corrections=corrections)
            case Uncorrected():
                change = self.corrections[-1]
                pad = self._pad_with(change.index, change.replaced or change.entry)
                return replace(self, pad=pad, corrections=self.corrections[:-1], undone=change)
            case Undone():
                kept = self.pad.entries[:-1]
                return replace(
                    self,
                    pad=replace(self.pad, entries=kept),
                    turn=self.pad.entries[-1].turn or self.turn,
                    entered_at=self.entered_at[:-1],
                    corrections=tuple(each for each in self.corrections if each.index < len(kept)),
                    undone=self.last_entry,
                )
            case Left():
                return replace(self, active=False)
            case Returned():
                return replace(self, active=True, late=True)
        return self

    def _pad_with(self, index: int, entry: Entry) -> Pad:
        entries = self.pad.entries
        return replace(self.pad, entries=(*entries[:index], entry, *entries[index + 1 :]))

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
