"""What happened in a game. Events carry faces and points, so replaying one never rescores it."""

from dataclasses import dataclass

from yatzy.engine.dice import Dice, Places


@dataclass(frozen=True)
class Rolled:
    """All the faces after a roll, and the places that were not rolled."""

    seat: int
    dice: Dice
    kept: Places = ()


@dataclass(frozen=True)
class Held:
    """The dice in these places, and no others, were set aside."""

    seat: int
    places: Places


@dataclass(frozen=True)
class Scored:
    """A turn ended in a box. `extra` is what a further Yahtzee earned."""

    seat: int
    box: str
    points: int
    extra: int = 0
    dice: Dice | None = None


@dataclass(frozen=True)
class Corrected:
    """The entry in the box `wrong` was replaced."""

    seat: int
    wrong: str
    box: str
    points: int
    extra: int = 0
    dice: Dice | None = None


@dataclass(frozen=True)
class Undone:
    """The seat's last entry was reopened."""

    seat: int


@dataclass(frozen=True)
class Uncorrected:
    """The seat's latest correction was taken back."""

    seat: int


@dataclass(frozen=True)
class Joined:
    """A latecomer took a new seat."""

    seat: int
    virtual: bool


@dataclass(frozen=True)
class Left:
    """The player stopped, and is skipped from now on."""

    seat: int


@dataclass(frozen=True)
class Returned:
    """A player who had left came back."""

    seat: int


Event = Rolled | Held | Scored | Corrected | Undone | Uncorrected | Joined | Left | Returned

# What only the player in turn may do.
TURN_EVENTS = (Rolled, Held, Scored)
