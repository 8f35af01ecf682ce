"""Choosing the ruling: what the model's likely labels come to, if enough of them agree."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from yatzy.referee.case import Case
from yatzy.referee.classifier import model
from yatzy.referee.dice_rulings import is_enough, rule_on_box, rule_on_roll
from yatzy.referee.judging import judge
from yatzy.referee.odds_rulings import ODDS, rule_on_odds, says_chance_of
from yatzy.referee.reading import Reading, read
from yatzy.referee.rulings import Ruling, Suggestion, rule, source, topic_question
from yatzy.referee.table import Finding, Table
from yatzy.referee.topics import ANY_BOX, BOX, DISPUTES, OFF_TOPIC, claims, point, points, topic_of
from yatzy.referee.wording import Wording, joined, wording

# The chance that a topic, a reply, and the cause of declining must have.
SURE_OF_TOPIC, SURE_OF_REPLY, _SURE_OF_CAUSE = 0.5, 0.55, 0.7
# The most that may speak for the opposite reply.
DOUBT_OF_REPLY = 0.15
_WORTH_JUDGING = 0.02
_SUGGESTIONS = 3


def answer(question: str, text: Wording, table: Table | None) -> Ruling:
    """The ruling on a question, with a reply if the referee is sure of one."""
    reading = read(question, text.rules.dice, text.words.language)
    chances = Counter(model().chances(reading.features) if reading.features else {"off_topic?": 1})
    is_about_odds = chances[f"{ODDS}?"] >= SURE_OF_TOPIC or says_chance_of(question)
    if is_about_odds and (odds := rule_on_odds(reading, text, table)):
        return odds
    rulings = {
        label: ruling
        for label, chance in chances.most_common()
        if chance >= _WORTH_JUDGING and (ruling := _in_any_game(label, reading, text, table))
    }

    topics: defaultdict[str | None, float] = defaultdict(float)
    replies: defaultdict[str | None, float] = defaultdict(float)
    for label, ruling in rulings.items():
        topics[ruling.topic] += chances[label]
        replies[ruling.reply] += chances[label]
    best = max(rulings.values(), key=lambda r: (topics[r.topic], replies[r.reply]), default=None)
    if not best or topics[best.topic] < SURE_OF_TOPIC:
        return _decline(chances, reading, text)
    doubt = replies["no" if best.reply == "yes" else "yes"]
    if best.reply and replies[best.reply] >= SURE_OF_REPLY and doubt <= DOUBT_OF_REPLY:
        return replace(best, reply_text=text(f"referee.verdict.{best.reply}"))
    return replace(best, reply=None)


def _in_any_game(label: str, reading: Reading, text: Wording, table: Table | None) -> Ruling | None:
    """The ruling, with how it goes in another base game if the question names one."""
    ours = _ruling(label, reading, text, table)
    other = reading.game or text.rules.base
    if not ours or other == text.rules.base or ours.topic == "vs_yahtzee":
        return ours
    theirs = _ruling(label, reading, there := wording(other, text.words.language), None)
    if not theirs or theirs.reason == ours.reason:
        return ours
    both = {"other": there.facts["game"], "there": theirs.reason, "here": ours.reason}
    return replace(ours, reason=text("referee.two_games", **both), reply=theirs.reply)


def _ruling(label: str, reading: Reading, text: Wording, table: Table | None) -> Ruling | None:
    name, sign = label[:-1], label[-1]
    claim = None if sign == "?" else claims()[name]
    case = Case(claim.point if claim else name, claim, reading, text, table)
    ruling = _on_dice(case)
    if not ruling and case.subject:
        ruling = rule(case.subject, text, case.named, claim.says if claim else ())
    if not ruling:
        return None
    holds, why, barred_by = judge(claim, case) if claim else Finding(None)
    if barred_by:
        ruling = replace(ruling, house_rules=(barred_by,), source=source([barred_by], text))
    if holds is None:
        return replace(ruling, reason=joined([_seen(case), ruling.reason, why]))
    reason = joined([why or _seen(case), ruling.reason])
    return replace(ruling, reason=reason, reply="yes" if holds == (sign == "+") else "no")


def _on_dice(case: Case) -> Ruling | None:
    """The ruling on the dice in question, if it is about scoring and they are enough for one."""
    rules, subject, box = case.text.rules, case.subject, case.box
    scoring = case.about in (BOX, ANY_BOX) or (subject and subject.scored_boxes)
    if not scoring or (case.claim and case.check not in ("fits", "pays")):
        return None
    looks = case.is_about_table and case.check != "pays" and case.about in (BOX, ANY_BOX, *DISPUTES)
    dice = case.dice or (case.on_table if looks else ())
    no_box = len(dice) == rules.dice and not (case.claim or case.reading.boxes)
    if case.about == ANY_BOX and not dice:
        return rule(point("order"), case.text)
    if not subject or (no_box and subject.id not in ("upper", *DISPUTES)):
        pad = case.pad if looks or case.reading.said else None
        return rule_on_roll(dice, case.text, pad) if len(dice) == rules.dice else None
    if not dice or not box or not is_enough(dice, box, rules):
        return None
    return rule_on_box(dice, box, case.text, case.joker(dice))


def _seen(case: Case) -> str:
    """What the table shows about a topic."""
    if not (table := case.table):
        return ""
    if case.about == "bonus":
        return table.bonus()
    if case.about == "rolls_per_turn" and table.game.extra_rolls:
        return table.extra_roll()
    seen = {"whose_turn": table.my_turn, "rolls_per_turn": table.roll, "winner.leads": table.leads}
    return seen[case.about]().why if case.about in seen and not case.claim else ""


def _decline(chances: Mapping[str, float], reading: Reading, text: Wording) -> Ruling:
    ranked = sorted(chances, key=lambda label: -chances[label])
    off_topic = topic_of(best := ranked[0][:-1]) == OFF_TOPIC
    why = best if chances[ranked[0]] >= _SURE_OF_CAUSE else OFF_TOPIC
    reason = text(f"referee.{why.replace('.', '_')}" if off_topic else "referee.unsure")
    if best == ANY_BOX and len(reading.dice) not in (0, text.rules.dice):
        reason = joined([text("referee.dice.miscounted", count=len(reading.dice)), reason])
    near = [topic_of(label[:-1]) for label in ranked if chances[label] >= _WORTH_JUDGING]
    topics = [topic for topic in dict.fromkeys([*near, *DISPUTES]) if topic in points()]
    topics = [topic for topic in topics if point(topic).arises_in(text.rules)]
    offered = (Suggestion(t, topic_question(t, text.rules, text.words.language)) for t in topics)
    return Ruling(None, reason=reason, suggestions=tuple(offered)[:_SUGGESTIONS])
