"""From a typed question to a ruling: what the model's likely labels come to, if enough agree."""

import gc
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

from yatzy.engine import Game, InvalidInput, Rules
from yatzy.engine.errors import check_items
from yatzy.i18n import Language, Words
from yatzy.referee.claim_checks import Case, judge
from yatzy.referee.classifier import model
from yatzy.referee.game_view import Finding, GameView
from yatzy.referee.odds_rulings import ODDS, rule_on_odds, says_chance_of
from yatzy.referee.parser import ParsedQuestion, parse
from yatzy.referee.rulings import (
    Ruling,
    Suggestion,
    is_enough,
    rule,
    rule_on_box,
    rule_on_roll,
    source,
    topic_question,
)
from yatzy.referee.topics import ANY_BOX, BOX, DISPUTES, OFF_TOPIC, claims, point, points, topic_of
from yatzy.referee.wording import BASE_GAMES, CLASSIC, Wording, joined, wording

MAX_QUESTION_LENGTH = 500

# The chance that a topic, a reply, and the cause of declining must have.
SURE_OF_TOPIC, SURE_OF_REPLY, _SURE_OF_CAUSE = 0.5, 0.55, 0.7
# The most that may speak for the opposite reply.
DOUBT_OF_REPLY = 0.15
_WORTH_JUDGING = 0.02
_SUGGESTIONS = 3


def ask(
    question: str,
    rules: Rules | str | Game = CLASSIC,
    language: Language = "en",
    *,
    seats: Collection[int] | None = None,
    names: Sequence[str] = (),
    hides_totals: bool = False,
) -> Ruling:
    """Rule on a question in any of the languages, and answer in `language`.

    Given a game in place of `rules`, the referee sees its turn, dice and pads. The asker then
    plays `seats`, by default all of them. With `hides_totals` it does not say who leads until the
    game is over. Raises `InvalidInput`, as for too long a question.
    """
    if not isinstance(question, str):
        raise InvalidInput("bad_argument", name="question", value=question)
    if len(question) > MAX_QUESTION_LENGTH:
        raise InvalidInput("question_too_long", limit=MAX_QUESTION_LENGTH)
    text, table = wording(rules.rules if isinstance(rules, Game) else rules, language), None
    if isinstance(rules, Game):
        seats = check_items(rules.order if seats is None else seats, int, "seats")
        for seat in seats:
            rules.player(seat)
        names = check_items(names, str, "names") or rules.names
        named = _asked_about(question, names[: len(rules.players)], text.words)
        table = GameView(rules, named or seats, names, text, hides_totals, is_named=bool(named))
    return replace(answer(question, text, table), asked=question)


def _asked_about(question: str, names: Sequence[str], words: Words) -> list[int]:
    """The one player whom a question names, unless it also says "I"."""
    typed = " ".join(["", *re.findall(r"\w+", question.casefold()), ""])
    if set(typed.split()) & set(words("referee.table.first_person").split()):
        return []
    spelled = (" ".join(re.findall(r"\w+", name.casefold())) for name in names)
    named = [seat for seat, name in enumerate(spelled) if re.search(f" {name}s? ", typed)]
    return named if len(named) == 1 else []


@cache
def warm_up() -> None:
    """Do now the work that would otherwise delay the first answers."""
    for game in BASE_GAMES:
        ask("bonus", game)
    # All that loading makes a full collection due, which would stall an answer.
    gc.collect()


def answer(question: str, text: Wording, table: GameView | None) -> Ruling:
    """The ruling on a question, with a reply if the referee is sure of one."""
    parsed = parse(question, text.rules.dice, text.words.language)
    chances = Counter(model().chances(parsed.features) if parsed.features else {"off_topic?": 1})
    is_about_odds = chances[f"{ODDS}?"] >= SURE_OF_TOPIC or says_chance_of(question)
    if is_about_odds and (odds := rule_on_odds(parsed, text, table)):
        return odds
    rulings = {
        label: ruling
        for label, chance in chances.most_common()
        if chance >= _WORTH_JUDGING and (ruling := _in_any_game(label, parsed, text, table))
    }

    topics: defaultdict[str | None, float] = defaultdict(float)
    replies: defaultdict[str | None, float] = defaultdict(float)
    for label, ruling in rulings.items():
        topics[ruling.topic] += chances[label]
        replies[ruling.reply] += chances[label]
    best = max(rulings.values(), key=lambda r: (topics[r.topic], replies[r.reply]), default=None)
    if not best or topics[best.topic] < SURE_OF_TOPIC:
        return _decline(chances, parsed, text)
    doubt = replies["no" if best.reply == "yes" else "yes"]
    if best.reply and replies[best.reply] >= SURE_OF_REPLY and doubt <= DOUBT_OF_REPLY:
        return replace(best, reply_text=text(f"referee.verdict.{best.reply}"))
    return replace(best, reply=None)


def _in_any_game(
    label: str, parsed: ParsedQuestion, text: Wording, table: GameView | None
) -> Ruling | None:
    """The ruling, with how it goes in another base game if the question names one."""
    ours = _ruling(label, parsed, text, table)
    other = parsed.game or text.rules.base
    if not ours or other == text.rules.base or ours.topic == "vs_yahtzee":
        return ours
    theirs = _ruling(label, parsed, there := wording(other, text.words.language), None)
    if not theirs or theirs.reason == ours.reason:
        return ours
    both = {"other": there.facts["game"], "there": theirs.reason, "here": ours.reason}
    return replace(ours, reason=text("referee.two_games", **both), reply=theirs.reply)


def _ruling(
    label: str, parsed: ParsedQuestion, text: Wording, table: GameView | None
) -> Ruling | None:
    name, sign = label[:-1], label[-1]
    claim = None if sign == "?" else claims()[name]
    case = Case(claim.point if claim else name, claim, parsed, text, table)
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
    no_box = len(dice) == rules.dice and not (case.claim or case.parsed.boxes)
    if case.about == ANY_BOX and not dice:
        return rule(point("order"), case.text)
    if not subject or (no_box and subject.id not in ("upper", *DISPUTES)):
        pad = case.pad if looks or case.parsed.said else None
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


def _decline(chances: Mapping[str, float], parsed: ParsedQuestion, text: Wording) -> Ruling:
    ranked = sorted(chances, key=lambda label: -chances[label])
    off_topic = topic_of(best := ranked[0][:-1]) == OFF_TOPIC
    why = best if chances[ranked[0]] >= _SURE_OF_CAUSE else OFF_TOPIC
    reason = text(f"referee.{why.replace('.', '_')}" if off_topic else "referee.unsure")
    if best == ANY_BOX and len(parsed.dice) not in (0, text.rules.dice):
        reason = joined([text("referee.dice.miscounted", count=len(parsed.dice)), reason])
    near = [topic_of(label[:-1]) for label in ranked if chances[label] >= _WORTH_JUDGING]
    topics = [topic for topic in dict.fromkeys([*near, *DISPUTES]) if topic in points()]
    topics = [topic for topic in topics if point(topic).arises_in(text.rules)]
    offered = (Suggestion(t, topic_question(t, text.rules, text.words.language)) for t in topics)
    return Ruling(None, reason=reason, suggestions=tuple(offered)[:_SUGGESTIONS])
