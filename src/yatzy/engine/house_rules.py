"""The house rules: what each is called, which games it suits and which box it changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from yatzy.engine.patterns import Groups
from yatzy.engine.presets import PRESETS, YATZY

Setting = bool | int | str | None

MAX_ROLLS = 5


@dataclass(frozen=True)
class HouseRule:
    """A switch, or a choice among `values`. It sets the field of `Rules` with the same name."""

    name: str
    values: range | tuple[str, ...] | None = None
    bases: tuple[str, ...] = tuple(PRESETS)
    # Box id to the fields of that box that the rule replaces. `...` stands for the setting.
    changes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, compare=False)
    # The referee's topic, for the five classic disputes.
    dispute: str | None = None
    # Nobody but the players sees real dice being rolled.
    reminder_with_real_dice: bool = False
    needs_real_dice: bool = False
    # Other names that a ruleset may give it.
    aliases: tuple[str, ...] = ()
    # Rules that add nothing beside this one, and are dropped.
    absorbs: tuple[str, ...] = ()
    # Limits the choice of box. A game has at most one such rule.
    is_order: bool = False
    # On for as long as some player has it, so it is chosen with the players.
    is_per_player: bool = False

    @property
    def field_name(self) -> str:
        """The field of `Rules` that holds its setting."""
        return self.name.replace("-", "_")

    def official(self, base: str) -> Setting:
        """The setting that leaves `base` as it is."""
        unset = False if self.values is None else None
        return getattr(PRESETS[base], self.field_name, unset)

    def spell(self, setting: Setting) -> str:
        """The rule with this setting, as a ruleset writes it."""
        return self.name if self.values is None else f"{self.name}={setting}"

    def contradicts(self, other: "HouseRule") -> bool:
        """Whether the two cannot be played together."""
        agree = self == other or other.name in self.absorbs or self.name in other.absorbs
        return self.is_order and other.is_order and not agree


# In canonical order.
HOUSE_RULES = {
    rule.name: rule
    for rule in (
        HouseRule("locked-dice", dispute="reroll_kept", reminder_with_real_dice=True),
        HouseRule(
            "five-as-house",
            bases=("classic",),
            changes={"full_house": {"pattern": Groups((3, 2), may_share_face=True)}},
            dispute="five_as_full_house",
        ),
        HouseRule(
            "four-as-two-pairs",
            bases=("classic",),
            changes={"two_pairs": {"pattern": Groups((2, 2), may_share_face=True)}},
            dispute="four_as_two_pairs",
        ),
        HouseRule(
            "forced",
            dispute="order",
            aliases=("tvang", "tvungen"),
            absorbs=("upper-first",),
            is_order=True,
        ),
        HouseRule(
            "floor",
            values=("reroll", "counts", "redo"),
            dispute="floor_die",
            reminder_with_real_dice=True,
            needs_real_dice=True,
        ),
        HouseRule(
            "upper-only",
            absorbs=(
                *("five-as-house", "four-as-two-pairs", "yatzy-pips", "yatzy", "free-joker"),
                *("upper-first", "lower-first"),
            ),
        ),
        HouseRule("upper-first", aliases=("halvtvang",), is_order=True),
        HouseRule("upwards", absorbs=("lower-first",), is_order=True),
        HouseRule("lower-first", is_order=True),
        HouseRule("yatzy-pips", bases=("classic",), changes={YATZY: {"counts": "used"}}),
        HouseRule("yatzy", values=range(201), changes={YATZY: {"fixed": ...}}),
        HouseRule("no-saving", bases=("maxi",)),
        HouseRule("saving", bases=("classic", "yahtzee", "six-dice")),
        HouseRule("free-joker", bases=("yahtzee",)),
        HouseRule("rolls", values=range(2, MAX_ROLLS + 1), reminder_with_real_dice=True),
        HouseRule("bonus-at", values=range(1, 127)),
        HouseRule("bonus", values=range(201)),
        HouseRule("extra-roll", is_per_player=True),
    )
}

# The threshold that many families pair with `forced`: two of each face.
FORCED_BONUS_AT = 42
