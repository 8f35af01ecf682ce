"""Choosing the ruling for a question: on its dice, on its topic, or none at all."""

from collections.abc import Sequence
from dataclasses import replace

from yatzy.engine import HOUSE_RULES, YATZY, Box, Dice, Rules
from yatzy.engine.examples import example
from yatzy.referee.dice_rulings import dispute_over, is_enough, rule_on_box, rule_on_roll
from yatzy.referee.matcher import OFF_TOPIC, Match, matcher
from yatzy.referee.reading import Reading, read
from yatzy.referee.rulings import Ruling, Suggestion, rule, topic_question
from yatzy.referee.topics import DISPUTES, point, point_for_box, points, topic_of
from yatzy.referee.wording import BASE_GAMES, Wording, joined, wording

_ANY_BOX = "any_box"
_LOWEST_SCORE = 0.55
_LEAST_MARGIN = 0.08
_WORTH_SUGGESTING = 0.3
_SUGGESTIONS = 3
_DISPUTED_BOXES = {rule.dispute: tuple(rule.changes) for rule in HOUSE_RULES.values()}


def answer(question: str, text: Wording) -> Ruling:
    reading = read(question, text.rules.dice)
    ranked = matcher().rank(reading)
    best, runner_up = ranked[:2]
    if best.point == OFF_TOPIC or matcher().is_foreign(reading):
        return _decline("off_topic", ranked, text)
    if best.score < _LOWEST_SCORE:
        return _decline("unsure", ranked, text)
    if _is_about_scoring(best.point) and (ruling := _on_dice(reading, best.point, text)):
        return _with_other_game(ruling, reading, text, best.point)
    if best.point == _ANY_BOX:
        return _miscounted(reading, ranked, text)
    if best.score - runner_up.score < _LEAST_MARGIN:
        return _decline("unsure", ranked, text)
    ruling = rule(point(best.point), text, reading.boxes)
    return _with_other_game(ruling, reading, text, best.point)


def _boxes_of(point_id: str) -> Sequence[str]:
    if point_id not in points():
        return ()
    return point(point_id).boxes or _DISPUTED_BOXES.get(point_id, ())


def _is_about_scoring(point_id: str) -> bool:
    return point_id == _ANY_BOX or bool(_boxes_of(point_id))


def _on_dice(reading: Reading, point_id: str, text: Wording) -> Ruling | None:
    """The ruling on the dice that the question gives, if they are enough for one."""
    rules = text.rules
    dice, asked = _dice_and_boxes(reading, point_id, rules)
    if not dice or len(dice) > rules.dice:
        return None
    if not asked:
        return rule_on_roll(dice, text) if len(dice) == rules.dice else None
    box_id, *others = asked
    if box_id not in rules.box_ids:
        subject = dispute_over(dice, box_id, rules) or point_for_box(box_id)
        return rule(subject, text, [box_id])
    box = rules.box(box_id)
    if not is_enough(dice, box, rules):
        return None
    also = [rules.box(other) for other in others if other in rules.box_ids]
    return rule_on_box(dice, box, text, also if len(dice) == rules.dice else ())


def _dice_and_boxes(reading: Reading, point_id: str, rules: Rules) -> tuple[Dice, list[str]]:
    """The dice to rule on, and the boxes asked about, the likeliest first."""
    dice, named = reading.dice, list(reversed(reading.boxes))
    if not dice:
        if not reading.stand_in or point_id in DISPUTES:
            return (), []
        rolled, wanted = reading.stand_in
        return _typical_dice(rolled, rules), [wanted]
    if "upper" in reading.named and not named:
        named = _best_first([box.id for box in rules.upper_boxes if box.face in dice], dice, rules)
    if "straight" in reading.named and not named:
        named = _best_first(point("straights").boxes, dice, rules)
    if not named and len(dice) < rules.dice:
        named = _best_first(_boxes_of(point_id), dice, rules)[:1]
    # Beside another box, "yatzy" mostly names the roll or the game.
    named = [box_id for box_id in named if box_id not in (YATZY, "five_of_a_kind")] or named
    if named == ["five_of_a_kind"] and named[0] not in rules.box_ids:
        named = [YATZY]
    return dice, sorted(named, key=lambda box_id: not dispute_over(dice, box_id, rules))


def _typical_dice(box_id: str, rules: Rules) -> Dice:
    if box_id not in rules.box_ids:
        return ()
    return sum(example(rules.box(box_id), rules.dice), ())


def _best_first(box_ids: Sequence[str], dice: Dice, rules: Rules) -> list[str]:
    boxes: list[Box] = [box for box in rules.boxes if box.id in box_ids]
    return [box.id for box in sorted(boxes, key=lambda box: -box.score(dice))]


def _with_other_game(ruling: Ruling, reading: Reading, text: Wording, point_id: str) -> Ruling:
    """Add how it goes in another base game, if the question named one where it differs."""
    others = (game for game in BASE_GAMES if game.base != text.rules.base)
    other = next((game for game in others if game.base in reading.named), None)
    if other is None or ruling.topic in ("vs_yahtzee", "joker"):
        return ruling
    there = wording(other, text.words.language)
    theirs = _on_dice(reading, point_id, there) if ruling.dice else None
    if theirs is None and point_id in points():
        theirs = rule(point(point_id), there, reading.boxes)
    if theirs is None or theirs.reason == ruling.reason:
        return ruling
    reason = joined([theirs.verdict_text, theirs.reason])
    note = text("referee.in_other_game", other=there.facts["game"], reason=reason)
    return replace(ruling, reason=joined([ruling.reason, note]))


def _miscounted(reading: Reading, ranked: Sequence[Match], text: Wording) -> Ruling:
    declined = _decline("unsure", ranked, text)
    if len(reading.dice) in (0, text.rules.dice):
        return declined
    count = text("referee.dice.miscounted", count=len(reading.dice))
    return replace(declined, reason=joined([count, declined.reason]))


def _decline(why: str, ranked: Sequence[Match], text: Wording) -> Ruling:
    near = [topic_of(match.point) for match in ranked if match.score >= _WORTH_SUGGESTING]
    topics = [topic for topic in dict.fromkeys([*near, *DISPUTES]) if topic in points()]
    suggestions = tuple(
        Suggestion(topic, topic_question(topic, text.rules, text.words.language))
        for topic in topics[:_SUGGESTIONS]
    )
    return Ruling(None, reason=text(f"referee.{why}"), suggestions=suggestions)
