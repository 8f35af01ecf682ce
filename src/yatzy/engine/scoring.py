"""Where a roll may go, given the open boxes, and what it earns there."""

from collections.abc import Collection
from dataclasses import dataclass

from yatzy.engine.boxes import Box
from yatzy.engine.dice import Dice
from yatzy.engine.house_rules import HouseRule
from yatzy.engine.presets import YATZY
from yatzy.engine.rules import Rules


@dataclass(frozen=True)
class Award:
    """The points that go in the box, and what a further Yahtzee earns beside it."""

    points: int
    extra: int = 0


def is_joker(rules: Rules, open_ids: Collection[str], dice: Dice) -> bool:
    """Whether `dice` are a further Yahtzee, in a game that has them."""
    return bool(rules.extra_yatzy) and YATZY not in open_ids and len(set(dice)) == 1


def awards(
    rules: Rules, open_ids: Collection[str], dice: Dice, *, yatzy_scored: bool = False
) -> dict[str, Award]:
    """Each box that `dice` may go in. `yatzy_scored`: the Yatzy box holds more than zero."""
    boxes = rules.in_order(open_ids)
    if not is_joker(rules, open_ids, dice):
        return {box.id: Award(box.score(dice)) for box in boxes}
    extra = rules.extra_yatzy if yatzy_scored else 0
    if rules.free_joker:
        stands_in = rules.upper_boxes[dice[0] - 1].id not in open_ids
        return {box.id: Award(box.score(dice, joker=stands_in), extra) for box in boxes}
    own_upper = [box for box in boxes if box.face == dice[0]]
    lower = [box for box in boxes if not box.is_upper]
    return {
        box.id: Award(box.score(dice, joker=True), extra) for box in own_upper or lower or boxes
    }


def house_rule_behind(
    rules: Rules, box: Box, points: int, dice: Dice | None = None
) -> HouseRule | None:
    """The house rule without which `box` would not have given these points."""
    for rule in rules.house_rules:
        if box.id in rule.changes and points:
            plain = rules.without(rule)
            official = [plain.box(box.id).score(dice)] if dice else plain.possible_points(box.id)
            if points not in official:
                return rule
    return None
