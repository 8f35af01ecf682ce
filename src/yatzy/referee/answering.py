"""Choosing the ruling for a question: on its dice, on its topic, or none at all."""

from collections.abc import Sequence
from dataclasses import replace

from yatzy.referee.dice_questions import boxes_of, rule_on_dice
from yatzy.referee.matcher import ANY_BOX, LOWEST_SCORE, OFF_TOPIC, Match, matcher
from yatzy.referee.reading import Reading, read
from yatzy.referee.rulings import Ruling, Suggestion, rule, topic_question
from yatzy.referee.topics import DISPUTES, Point, point, point_for_box, points, topic_of
from yatzy.referee.wording import BASE_GAMES, CLASSIC, Wording, joined, wording

_LEAST_MARGIN = 0.12
_SURE_OF_THE_KIND = 1.2
_WORTH_SUGGESTING = 0.3
_SUGGESTIONS = 3


def answer(question: str, text: Wording) -> Ruling:
    reading = read(question, text.rules.dice)
    ranked = matcher().rank(reading)
    best = ranked[0]
    if reading.is_about_another_game:
        return _decline(OFF_TOPIC, ranked, text)
    if best.is_off_topic or matcher().is_foreign(reading):
        sure_why = best.is_off_topic and best.score >= _SURE_OF_THE_KIND
        return _decline(best.point if sure_why else OFF_TOPIC, ranked, text)
    ruling = _ruling(reading, ranked, text)
    if ruling is None:
        return _with_miscount(_decline("unsure", ranked, text), reading, ranked, text)
    return _with_miscount(_with_other_game(ruling, reading, ranked, text), reading, ranked, text)


def _ruling(reading: Reading, ranked: Sequence[Match], text: Wording) -> Ruling | None:
    """The ruling on the best match, unless that is weak or another topic is about as good."""
    if _is_about_scoring(ranked[0]) and (ruling := rule_on_dice(reading, ranked[0].point, text)):
        return ruling
    if ranked[0].point == ANY_BOX and not reading.boxes:
        return None
    best, runner_up, *_ = (match for match in ranked if match.point != ANY_BOX)
    clear = best.score - runner_up.score >= _LEAST_MARGIN
    if best.is_off_topic or not clear or not matcher().is_convincing(best, reading):
        return None
    return rule(_for_this_pad(point(best.point), reading, text), text, reading.boxes)


def _is_about_scoring(match: Match) -> bool:
    return match.score >= LOWEST_SCORE and (match.point == ANY_BOX or bool(boxes_of(match.point)))


def _for_this_pad(subject: Point, reading: Reading, text: Wording) -> Point:
    """Five alike is a Yatzy, except on a pad where it has a box of its own."""
    added = set(reading.boxes) & set(text.rules.box_ids) - set(CLASSIC.box_ids)
    if subject.boxes and added and not set(subject.boxes) & set(reading.boxes):
        return point_for_box(min(added))
    return subject


def _with_other_game(
    ruling: Ruling, reading: Reading, ranked: Sequence[Match], text: Wording
) -> Ruling:
    """Add how it goes in another base game, if the question named one where it differs."""
    others = (game for game in BASE_GAMES if game.base != text.rules.base)
    other = next((game for game in others if game.base in reading.named), None)
    if other is None or ruling.topic == "vs_yahtzee":
        return ruling
    there = wording(other, text.words.language)
    theirs = _ruling(reading, ranked, there)
    if theirs is None or theirs.reason == ruling.reason:
        return ruling
    reason = joined([theirs.verdict_text, theirs.reason])
    note = text("referee.in_other_game", other=there.facts["game"], reason=reason)
    return replace(ruling, reason=joined([ruling.reason, note]))


def _with_miscount(
    ruling: Ruling, reading: Reading, ranked: Sequence[Match], text: Wording
) -> Ruling:
    """Say why a roll was not scored, if it has the wrong number of dice for this game."""
    if ranked[0].point != ANY_BOX or ruling.dice or len(reading.dice) in (0, text.rules.dice):
        return ruling
    miscounted = text("referee.dice.miscounted", count=len(reading.dice))
    return replace(ruling, reason=joined([miscounted, ruling.reason]))


def _decline(why: str, ranked: Sequence[Match], text: Wording) -> Ruling:
    near = [topic_of(match.point) for match in ranked if match.score >= _WORTH_SUGGESTING]
    topics = [topic for topic in dict.fromkeys([*near, *DISPUTES]) if topic in points()]
    suggestions = tuple(
        Suggestion(topic, topic_question(topic, text.rules, text.words.language))
        for topic in topics[:_SUGGESTIONS]
    )
    return Ruling(None, reason=text(f"referee.{why.replace('.', '_')}"), suggestions=suggestions)
