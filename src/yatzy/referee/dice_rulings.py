"""A ruling on particular dice, scored by the engine."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from yatzy.engine import HOUSE_RULES, YATZY, Box, Dice, Rules, distinct_rolls
from yatzy.engine.patterns import Anything, Run
from yatzy.referee.rulings import Ruling, Score, families, house_rules_behind, sentences, source
from yatzy.referee.topics import Point, point, point_for_box
from yatzy.referee.wording import CLASSIC, Wording, joined


def rule_on_box(dice: Dice, box: Box, text: Wording, also: Sequence[Box] = ()) -> Ruling:
    """Whether dice count in a box, and for how much. `also`: other boxes that were asked about."""
    points, dispute = box.score(dice), dispute_over(dice, box.id, text.rules)
    subject = dispute or point_for_box(box.id)
    behind = house_rules_behind(lambda text: text.rules.box(box.id).score(dice), text)
    reason = [text.requirement(box), _sum(dice, box, text) if points else ""]
    if dispute and not points:
        reason = [sentences(dispute, text)]
    elif points:
        reason.append(text.say("dice_in_order"))
    elif not box.is_upper and text.rules.box(YATZY).score(dice):
        reason.append(text.say("joker_exception"))
    others = [box, *also] if also else []
    if not points and not also and len(dice) == text.rules.dice:
        others = _scoring_boxes(dice, text.rules)
        reason.append(text("referee.dice.elsewhere"))
    return Ruling(
        topic=subject.topic,
        verdict="yes" if points else "no",
        question=text("referee.dice.in_box", roll=dice, box=box),
        verdict_text=text(f"referee.dice.{'fits' if points else 'misses'}", count=points),
        reason=joined(reason),
        source=source(behind, text),
        families=families(subject, text),
        house_rules=behind,
        dice=dice,
        scores=_scores(dice, others, text),
    )


def rule_on_roll(dice: Dice, text: Wording, taken: Collection[str] = ()) -> Ruling:
    """What a whole roll gives in each box that it fits, leaving out those that are `taken`."""
    scoring = _scoring_boxes(dice, text.rules)
    boxes = [box for box in scoring if box.id not in taken] or scoring
    combinations = (box for box in boxes if not box.is_upper and box.pattern != Anything())
    best = next(combinations, boxes[0])
    behind = house_rules_behind(lambda text: text.rules.scores(dice), text)
    made = text("referee.dice.makes", box=best, count=best.score(dice))
    reason = [made, text.requirement(best), text.say("dice_in_order"), text("referee.dice.choices")]
    return Ruling(
        topic=point_for_box(best.id).topic,
        question=text("referee.dice.anywhere", roll=dice),
        reason=joined(reason),
        source=source(behind, text),
        house_rules=behind,
        dice=dice,
        scores=_scores(dice, boxes, text),
    )


def is_enough(dice: Dice, box: Box, rules: Rules) -> bool:
    """Whether these dice decide the points, whatever the unmentioned ones show."""
    missing = rules.dice - len(dice)
    if missing <= 0:
        return missing == 0
    if box.score(dice):
        return box.counts != "all" and box.pattern != Anything()
    # Whoever asks about 1 2 3 4 as a straight wants to know whether four in a row will do.
    if isinstance(box.pattern, Run):
        return len(set(dice)) == len(dice) > 1
    return not any(box.score(dice + rest) for rest in distinct_rolls(missing))


def dispute_over(dice: Dice, box_id: str, rules: Rules) -> Point | None:
    """The dispute, if these dice fit the box by a house rule but not officially."""
    game = Rules(base=rules.base) if box_id in rules.box_ids else CLASSIC
    if box_id not in game.box_ids:
        return None
    official = game.box(box_id)
    for rule in HOUSE_RULES.values():
        if rule.dispute and box_id in rule.changes and not official.score(dice):
            relaxed = replace(official, **rule.changes[box_id])
            if relaxed.score(dice):
                return point(rule.dispute)
    return None


def _sum(dice: Dice, box: Box, text: Wording) -> str:
    counted = {"used": box.pattern.match(dice) or (), "all": dice, "none": ()}[box.counts]
    parts = [part for part in (box.fixed, *counted) if part]
    if len(parts) < 2:
        return ""
    return text("referee.dice.sum", parts=" + ".join(map(str, parts)), points=box.score(dice))


def _scoring_boxes(dice: Dice, rules: Rules) -> list[Box]:
    """The boxes where the dice give something, best first."""
    return sorted((box for box in rules.boxes if box.score(dice)), key=lambda box: -box.score(dice))


def _scores(dice: Dice, boxes: Iterable[Box], text: Wording) -> tuple[Score, ...]:
    return tuple(Score(text.words.box(box), box.score(dice)) for box in boxes)
