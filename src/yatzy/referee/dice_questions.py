"""Which dice a question wants scored, and in which box."""

from collections.abc import Sequence

from yatzy.engine import YATZY, Dice, Rules
from yatzy.engine.examples import example
from yatzy.referee.dice_rulings import dispute_over, is_enough, rule_on_box, rule_on_roll
from yatzy.referee.reading import BOXES, Reading
from yatzy.referee.rulings import Ruling, rule
from yatzy.referee.topics import DISPUTES, point, point_for_box, points
from yatzy.referee.wording import Wording

# Beside another box, these mostly name the roll or the game rather than where it should go.
_ALL_ALIKE = (YATZY, "five_of_a_kind")


def boxes_of(point_id: str) -> Sequence[str]:
    """The boxes whose scoring a point is about."""
    if point_id not in points():
        return ()
    return point(point_id).boxes or point(point_id).disputed_boxes


def rule_on_dice(reading: Reading, point_id: str, text: Wording) -> Ruling | None:
    """The ruling on the dice that the question gives, if they are enough for one."""
    rules = text.rules
    dice, asked = _dice_and_boxes(reading, point_id, rules)
    whole = len(dice) == rules.dice
    if not asked:
        return rule_on_roll(dice, text, reading.taken) if whole else None
    box_id, *others = asked
    if box_id not in rules.box_ids:
        return rule(dispute_over(dice, box_id, rules) or point_for_box(box_id), text, [box_id])
    if not is_enough(dice, rules.box(box_id), rules):
        return None
    also = [rules.box(other) for other in others if whole and other in rules.box_ids]
    return rule_on_box(dice, rules.box(box_id), text, also)


def _dice_and_boxes(reading: Reading, point_id: str, rules: Rules) -> tuple[Dice, list[str]]:
    """The dice to rule on, and the boxes asked about, the likeliest first."""
    dice = reading.dice
    if not dice and reading.stand_in and point_id not in DISPUTES:
        rolled, wanted = reading.stand_in
        return sum(example(BOXES[rolled], rules.dice), ()), [wanted]
    # "Do I need three fours to use Fours?" asks about the rule, not about those dice.
    if not dice or (len(dice) < rules.dice and {"must", "need"} & set(reading.named)):
        return (), []
    asked = _named_boxes(reading, rules) or _implied_boxes(reading, point_id, rules)
    return dice, sorted(asked, key=lambda box_id: not dispute_over(dice, box_id, rules))


def _named_boxes(reading: Reading, rules: Rules) -> list[str]:
    named = [box_id for box_id in reversed(reading.boxes) if box_id not in reading.taken]
    alike = (box_id if box_id in rules.box_ids else YATZY for box_id in named)
    return [box_id for box_id in named if box_id not in _ALL_ALIKE] or list(dict.fromkeys(alike))


def _implied_boxes(reading: Reading, point_id: str, rules: Rules) -> list[str]:
    dice, named = reading.dice, set(reading.named)
    # "In Yatzy" mostly names the game, but not in "does it count in Yatzy?" or "may I put it in".
    aims_at_box = "count" in named or ("put" in named and not {"what", "where"} & named)
    if aims_at_box and {"this_game", rules.base} & named:
        return [YATZY]
    if "upper" in named:
        return _best_first([box.id for box in rules.upper_boxes if box.face in dice], dice, rules)
    if "straight" in named:
        return _best_first(boxes_of("straights"), dice, rules)
    return _best_first(boxes_of(point_id), dice, rules)[:1] if len(dice) < rules.dice else []


def _best_first(box_ids: Sequence[str], dice: Dice, rules: Rules) -> list[str]:
    present = (box_id for box_id in box_ids if box_id in rules.box_ids)
    return sorted(present, key=lambda box_id: -rules.box(box_id).score(dice))
