"""A seat in a game, and what each event does to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from yatzy.engine.errors import IllegalMove, check_items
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

    def turn_to_roll(self) -> Turn:
        """The player's turn. Raises `IllegalMove` with real dice."""
        if not self.virtual:
            raise IllegalMove("virtual_dice_only")
        return self.turn

    def entry_for(self, box: str, points: int | None, dice: Iterable[int] | None) -> Entry:
        """As `Pad.entry_for`, but virtual dice must have been rolled, and are those that count."""
        if self.virtual:
            rolled = self.turn.dice
            if not rolled:
                raise IllegalMove("roll_first")
            if dice is not None and sorted(check_items(dice, int, "dice")) != sorted(rolled):
                raise IllegalMove("real_dice_only")
            dice = rolled
        return self.pad.entry_for(box, points=points, dice=dice)

    def after(self, event: Event, number: int) -> "Player":
        """This player once the game's event with that number has happened to them."""
        match event:
            case Rolled():
                return self._with(turn=self._turn_after(event))
            case Held():
                return self._with(turn=replace(self.turn, held=event.places))
            case Scored():
                return self._scored(event, number)
            case Corrected():
                index = list(self.pad.boxes).index(event.wrong)
                right = Entry(event.box, event.points, event.extra, event.dice)
                change = Change(number, index, right, self.pad.entries[index])
                corrections = (*self.corrections, change)
                return self._with(pad=self._pad_with(index, right), corrections=corrections)
            case Uncorrected():
                change = self.corrections[-1]
                pad = self._pad_with(change.index, change.replaced or change.entry)
                return self._with(pad=pad, corrections=self.corrections[:-1], undone=change)
            case Undone():
                kept = self.pad.entries[:-1]
                return self._with(
                    pad=replace(self.pad, entries=kept),
                    turn=self.pad.entries[-1].turn or self.turn,
                    entered_at=self.entered_at[:-1],
                    corrections=tuple(each for each in self.corrections if each.index < len(kept)),
                    undone=self.last_entry,
                )
            case Left():
                return self._with(active=False)
            case Returned():
                return self._with(active=True, late=True)
        return self

    def _with(self, **changes: object) -> "Player":
        """As `dataclasses.replace`, which takes longer than all the rest of an event."""
        player = object.__new__(Player)
        object.__setattr__(player, "__dict__", self.__dict__ | changes)
        return player

    def _pad_with(self, index: int, entry: Entry) -> Pad:
        entries = self.pad.entries
        return replace(self.pad, entries=(*entries[:index], entry, *entries[index + 1 :]))

    def _turn_after(self, event: Rolled) -> Turn:
        rolls = (*self.turn.rolls, Roll(event.dice, event.kept))
        locked = event.kept if self.pad.rules.locked_dice else ()
        return Turn(self.turn.rolls_left - 1, rolls, event.kept, locked)

    def _scored(self, event: Scored, number: int) -> "Player":
        rules = self.pad.rules
        turn = self.turn if self.virtual else None
        saved = turn.rolls_left if turn and rules.saves_rolls else 0
        return self._with(
            pad=self.pad.with_entry(Entry(event.box, event.points, event.extra, event.dice, turn)),
            turn=Turn(rules.rolls + saved),
            entered_at=(*self.entered_at, number),
        )
