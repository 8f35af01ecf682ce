"""The rules in force at a table as one frozen value, and how a ruleset is written."""

import re
from collections.abc import Collection, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, lru_cache, reduce
from itertools import combinations
from typing import Any

from yatzy.engine.boxes import Box, possible_points
from yatzy.engine.dice import FACES, check_dice
from yatzy.engine.errors import InvalidInput, close_match
from yatzy.engine.house_rules import HOUSE_RULES, MAX_ROLLS, HouseRule, Setting
from yatzy.engine.presets import PRESETS, YATZY, Preset

# The default of a setting whose official value depends on the base game.
_OFFICIAL: Any = None

MAX_RULESET_LENGTH = 300

_BY_NAME = {name: rule for rule in HOUSE_RULES.values() for name in (rule.name, *rule.aliases)}


@dataclass(frozen=True, repr=False)
class Rules:
    """Make one with `Rules("classic+forced")` or `parse`; `str` gives the canonical spelling."""

    base: str = "classic"
    _: KW_ONLY
    locked_dice: bool = False
    five_as_house: bool = False
    four_as_two_pairs: bool = False
    forced: bool = False
    floor: str | None = None
    upper_first: bool = False
    yatzy_pips: bool = False
    no_saving: bool = False
    rolls: int = _OFFICIAL
    bonus_at: int = _OFFICIAL
    bonus: int = _OFFICIAL
    upwards: bool = False
    lower_first: bool = False
    yatzy: int = _OFFICIAL
    saving: bool = False
    free_joker: bool = False
    upper_only: bool = False
    extra_roll: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.base, str):
            raise InvalidInput("bad_argument", name="rules", value=self.base)
        if self.base not in PRESETS:
            base, settings = _read_ruleset(self.base)
            vars(self).update(settings, base=base)
        chosen = []
        for rule in HOUSE_RULES.values():
            setting, official = self.setting(rule), rule.official(self.base)
            if setting is _OFFICIAL or setting == official:
                object.__setattr__(self, rule.field_name, official)
            else:
                _check_setting(rule, setting, self.base)
                chosen.append(rule)
        _check_together(chosen)
        if self.extra_roll and self.rolls == MAX_ROLLS:
            raise InvalidInput("extra_roll_too_many", name="extra-roll", most=MAX_ROLLS)
        for absorbed in (HOUSE_RULES[name] for rule in chosen for name in rule.absorbs):
            object.__setattr__(self, absorbed.field_name, absorbed.official(self.base))

    @staticmethod
    def parse(text: "str | Rules") -> "Rules":
        """Read `BASE+RULE+RULE`, in any order and letter case. Rules are given back as they are.

        Raises `InvalidInput` for anything else.
        """
        if isinstance(text, Rules):
            return text
        if not isinstance(text, str):
            raise InvalidInput("bad_argument", name="rules", value=text)
        return _parse(text)

    def __str__(self) -> str:
        return "+".join([self.base, *(rule.spell(self.setting(rule)) for rule in self.house_rules)])

    def __repr__(self) -> str:
        return f"Rules.parse({str(self)!r})"

    def setting(self, rule: HouseRule) -> Setting:
        """What a house rule is set to, be it official or not."""
        setting: Setting = getattr(self, rule.field_name)
        return setting

    @cached_property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """The rules that differ from the official ones."""
        return tuple(
            rule for rule in HOUSE_RULES.values() if self.setting(rule) != rule.official(self.base)
        )

    def without(self, rule: HouseRule) -> "Rules":
        """These rules, with that one as it officially is."""
        return replace(self, **{rule.field_name: _OFFICIAL})

    def for_dice(self, mode: str) -> "Rules":
        """These rules, less any that mean nothing with that kind of dice."""
        idle = (rule for rule in self.house_rules if rule.needs_real_dice and mode != "real")
        return reduce(Rules.without, idle, self)

    def with_extra_roll(self, is_given: bool) -> "Rules":
        """The rules of a table where some player has an extra roll, or where nobody has."""
        return self if self.extra_roll == is_given else replace(self, extra_roll=is_given)

    def for_player(self, *, extra_roll: bool = False) -> "Rules":
        """The rules that one pad is played by, where an extra roll is just one more in `rolls`."""
        own = self.with_extra_roll(False)
        return replace(own, rolls=own.rolls + 1) if extra_roll else own

    @property
    def of_pads(self) -> tuple["Rules", ...]:
        """The rules that pads at this table are played by: two, if some have an extra roll."""
        return tuple(self.for_player(extra_roll=has) for has in sorted({False, self.extra_roll}))

    @property
    def preset(self) -> Preset:
        """The base game."""
        return PRESETS[self.base]

    @cached_property
    def dice(self) -> int:
        """How many dice the game uses."""
        return self.preset.dice

    @property
    def saves_rolls(self) -> bool:
        """Whether unused rolls are kept for later turns."""
        return self.saving or (self.preset.saves_rolls and not self.no_saving)

    @property
    def extra_yatzy(self) -> int:
        """What a further Yatzy earns. Where it earns anything, it is also a joker."""
        return 0 if self.upper_only else self.preset.extra_yatzy

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        """The boxes in pad order, as the house rules leave them."""
        boxes = {box.id: box for box in self.preset.boxes if box.is_upper or not self.upper_only}
        for rule in self.house_rules:
            for box_id, changes in rule.changes.items():
                setting: Any = self.setting(rule)
                fields = {name: setting if new is ... else new for name, new in changes.items()}
                boxes[box_id] = replace(boxes[box_id], **fields)
        return tuple(boxes.values())

    @cached_property
    def box_ids(self) -> tuple[str, ...]:
        """The ids of the boxes, in pad order."""
        return tuple(box.id for box in self.boxes)

    @cached_property
    def upper_boxes(self) -> tuple[Box, ...]:
        """The boxes that count towards the bonus."""
        return tuple(box for box in self.boxes if box.is_upper)

    @cached_property
    def lower_boxes(self) -> tuple[Box, ...]:
        """The boxes below the bonus."""
        return tuple(box for box in self.boxes if not box.is_upper)

    def box(self, box_id: str) -> Box:
        """The box with this id. Raises `InvalidInput` if the game has none."""
        if box_id not in self.box_ids:
            raise InvalidInput(
                "unknown_box", name=box_id, nearest=close_match(box_id, self.box_ids)
            )
        return self.boxes[self.box_ids.index(box_id)]

    def scores(self, dice: Iterable[int]) -> dict[str, int]:
        """What `dice` give in each box."""
        roll = check_dice(dice, self.dice)
        return {box.id: box.score(roll) for box in self.boxes}

    def possible_points(self, box_id: str) -> tuple[int, ...]:
        """Every score above zero that the box can hold, lowest first."""
        return possible_points(self.box(box_id), self.dice)

    def most_points(self, box_id: str) -> int:
        """The most that the box can hold."""
        return max(self.possible_points(box_id), default=0)

    @cached_property
    def order_rule(self) -> HouseRule | None:
        """The house rule that limits the choice of box, if any."""
        return next((rule for rule in self.house_rules if rule.is_order), None)

    def in_order(self, open_ids: Collection[str]) -> tuple[Box, ...]:
        """Those of the open boxes that may be filled next."""
        boxes = tuple(box for box in self.boxes if box.id in open_ids)
        if self.forced or self.upwards:
            return boxes[:1] if self.forced else boxes[-1:]
        if self.upper_first or self.lower_first:
            return tuple(box for box in boxes if box.is_upper == self.upper_first) or boxes
        return boxes

    def upper_reach(self, box_ids: Collection[str]) -> int:
        """The most that these boxes can add to the upper section."""
        return self.dice * self._sum_of_faces(box_ids)

    def bonus_share(self, box_ids: Collection[str]) -> float:
        """These boxes' even share of the threshold: three of each face, at 63."""
        return self._sum_of_faces(box_ids) * self.bonus_at / sum(FACES)

    def _sum_of_faces(self, box_ids: Collection[str]) -> int:
        return sum(box.face or 0 for box in self.upper_boxes if box.id in box_ids)

    @property
    def par(self) -> int | None:
        """How many of each face just earn the bonus, where that is a whole number of dice."""
        count, rest = divmod(self.bonus_at, sum(FACES))
        return count if rest == 0 and count <= self.dice else None

    @cached_property
    def max_score(self) -> int:
        """The highest total that a game can end on."""
        upper = self.upper_reach(self.box_ids)
        bonus = self.bonus if upper >= self.bonus_at else 0
        return sum(map(self.most_points, self.box_ids)) + bonus + self._most_from_jokers()

    def _most_from_jokers(self) -> int:
        """What five alike in every turn add, with the Yatzy box filled as early as it may be."""
        if not (self.extra_yatzy and self.yatzy):
            return 0
        later = list(self.box_ids)
        while self.box(YATZY) not in (allowed := self.in_order(later)):
            later.remove(allowed[0].id)
        later.remove(YATZY)
        # With the upper section last, a free joker never stands in for a house or a straight.
        forfeits = self.free_joker and (self.upwards or self.lower_first)
        return sum(self.extra_yatzy - self.box(box_id).fixed * forfeits for box_id in later)


@lru_cache(maxsize=256)
def _parse(text: str) -> Rules:
    base, settings = _read_ruleset(text)
    return Rules(base=base, **settings)  # type: ignore[arg-type]


def _read_ruleset(text: str) -> tuple[str, dict[str, Setting]]:
    """The base game, and the setting of each house rule that `text` names, by field."""
    if len(text) > MAX_RULESET_LENGTH:
        raise InvalidInput("ruleset_too_long", limit=MAX_RULESET_LENGTH)
    # A link turns `+` into a space.
    parts = re.findall(r"[^+,\s]+", re.sub(r"\s*=\s*", "=", text.lower().replace("_", "-")))
    bases = list(dict.fromkeys(part for part in parts if part in PRESETS))
    if len(bases) > 1:
        raise InvalidInput("two_bases", first=bases[0], second=bases[1])
    base = bases[0] if bases else "classic"
    settings: dict[str, Setting] = {}
    for part in parts:
        if part in PRESETS:
            continue
        name, equals, value = part.partition("=")
        if name not in _BY_NAME:
            raise _unknown_rule(part if name in PRESETS else name, bases[0] if bases else None)
        rule = _BY_NAME[name]
        setting = _read_setting(rule, value if equals else None)
        earlier = settings.setdefault(rule.field_name, setting)
        if earlier != setting:
            raise InvalidInput("rule_twice", first=rule.spell(earlier), second=rule.spell(setting))
    return base, settings


def _check_setting(rule: HouseRule, setting: Setting, base: str) -> None:
    """Refuse a setting that is out of range or belongs to another game."""
    if base not in rule.bases:
        raise InvalidInput("rule_wrong_base", name=rule.name, base=base, bases=rule.bases)
    allowed = (True,) if rule.values is None else rule.values
    if type(setting) is not type(allowed[0]) or setting not in allowed:
        raise _bad_setting(rule, str(setting))


def _check_together(rules: Iterable[HouseRule]) -> None:
    """Refuse the first two rules that contradict each other."""
    for rule, other in combinations(rules, 2):
        if rule.contradicts(other):
            raise InvalidInput("rules_contradict", rule=rule, name=rule.name, other=other)


def _unknown_rule(name: str, base: str | None = None) -> InvalidInput:
    """The error for a name that is no rule. Given a base game, it suggests only rules of that."""
    valid = [known for known, rule in _BY_NAME.items() if base is None or base in rule.bases]
    valid += [] if base else PRESETS
    # `unlocked-dice` is spelled much like `locked-dice`, but asks for the opposite.
    alike = [other for other in valid if _is_negative(other) == _is_negative(name)]
    return InvalidInput("unknown_rule", name=name, nearest=close_match(name, alike))


def _is_negative(name: str) -> bool:
    return name.startswith(("no", "un"))


def _read_setting(rule: HouseRule, value: str | None) -> Setting:
    if rule.values is None and value is None:
        return True
    if rule.values is None or not value:
        raise _bad_setting(rule, value or "")
    return int(value) if re.fullmatch("[0-9]+", value) else value


def _bad_setting(rule: HouseRule, value: str) -> InvalidInput:
    if rule.values is None:
        return InvalidInput("rule_takes_no_value", name=rule.name)
    if isinstance(rule.values, range):
        return InvalidInput("rule_range", name=rule.name, low=rule.values[0], high=rule.values[-1])
    meant = close_match(value, rule.values)
    closest = meant and rule.spell(meant)
    return InvalidInput("rule_choice", name=rule.name, values=rule.values, nearest=closest)
