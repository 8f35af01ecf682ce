"""Whether what a question claims is true, under the rules in force and at the table.

A `Case` first settles which box, dice and pad the question is about.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from yatzy.engine import YATZY, Award, Box, Dice, Entry, Pad
from yatzy.engine.boxes import example
from yatzy.referee.game_view import Finding, GameView
from yatzy.referee.parser import BOXES, FIVE_ALIKE, STRAIGHT, ParsedQuestion
from yatzy.referee.rulings import dispute_over, is_enough
from yatzy.referee.topics import BOX, DISPUTES, Claim, Point, point, point_for_box, points
from yatzy.referee.wording import Wording, wording

_COMPARISONS = {"==": operator.eq, "<": operator.lt, "<=": operator.le, ">=": operator.ge}
_UNKNOWN = Finding(None)


@dataclass(frozen=True)
class Case:
    """`about` is the point that the model found, or `BOX` or `ANY_BOX`."""

    about: str
    claim: Claim | None
    parsed: ParsedQuestion
    text: Wording
    table: GameView | None

    @cached_property
    def named(self) -> list[str]:
        """The boxes that may be meant, the likeliest first."""
        rules, named = self.text.rules, list(self.parsed.boxes or self._implied())
        own = point(self.about).scored_boxes if self.about in points() else ()
        if FIVE_ALIKE not in (*rules.box_ids, *own) and (self.check != "exists" or rules.dice == 5):
            named = [YATZY if name == FIVE_ALIKE else name for name in named]
        if self.about in DISPUTES and self.check != "start":
            return list(own)
        # "A Yatzy in sixes" is a Yatzy when the question is what one is worth.
        lower = set(named) - {box.id for box in rules.upper_boxes}
        if self._asks_worth_of_yatzy and lower == {YATZY} and not self.parsed.said:
            return [YATZY]
        if STRAIGHT in named[:1] or (self.parsed.dice and not named):
            among = point("straights").boxes if named else own
            dice = self.parsed.dice or self.on_table
            boxes = self.text.whole_game.boxes
            scores = {box.id: box.score(dice) for box in boxes if box.id in among}
            return sorted(scores, key=lambda name: -scores[name])[: 1 if dice else None]
        return [name for name in named if name != STRAIGHT]

    @property
    def check(self) -> str:
        """The claim's check, if it has one."""
        return self.claim.check if self.claim else ""

    @property
    def _asks_worth_of_yatzy(self) -> bool:
        is_large = max(self.parsed.numbers, default=0) >= 50
        return self.check in ("pips", "fixed") or (self.check == "pays" and is_large)

    def _implied(self) -> list[str]:
        """The box that is meant when none is named, as in "are four sixes 24 up top?"."""
        kinds, dice, rules = self.parsed.kinds, self.parsed.dice, self.text.rules
        if self.about != BOX:
            return []
        if "upper" in kinds and self.check != "pips":
            return [rules.upper_boxes[max(dice, key=dice.count, default=6) - 1].id]
        sized = [f"{size}_straight" for size in ("small", "large") if size in kinds]
        pays = {box.id: box.score(dice) for box in rules.lower_boxes if box.id != "chance"}
        if self.check == "pays" and any(pays.values()) and not sized:
            pays |= {box.id: box.score(dice) for box in rules.upper_boxes}
            asked = set(self.parsed.numbers) - {0}
            return [max(pays, key=lambda name: (pays[name] in asked, pays[name]))]
        return sized or [YATZY] * self._asks_worth_of_yatzy

    @property
    def box(self) -> Box | None:
        """The box that is asked about, if this game has it."""
        return next((box for box in self.text.rules.boxes if box.id in self.named[:1]), None)

    @property
    def is_left_out(self) -> bool:
        """Whether the box is one that the short game goes without."""
        return not self.box and not {*self.named[:1]}.isdisjoint(self.text.whole_game.box_ids)

    @property
    def subject(self) -> Point | None:
        """The point that explains the answer. A box that was named outweighs the model's."""
        found = points().get(self.about) or points().get(self.claim.unnamed if self.claim else "")
        if self.named[:1] == [FIVE_ALIKE] and self.about == YATZY:
            return point_for_box(FIVE_ALIKE)
        if self.named and (self.about == BOX or (found and found.boxes and not self.claim)):
            dispute = dispute_over(self.dice, self.named[0], self.text.rules)
            is_named = self.dice or self.about == BOX
            return dispute or (point_for_box(self.named[0]) if is_named else found)
        return found

    @cached_property
    def dice(self) -> Dice:
        """The dice that were typed, or that a box stands for, as in "is a house two pairs?"."""
        said, count = self.parsed.said, self.text.rules.dice
        others = [BOXES[name] for name in self.parsed.boxes[1:] if name in BOXES]
        others = [box for box in others if box.id not in (*said, "chance") or box.id == YATZY]
        if self.parsed.dice or not others or self.about != BOX:
            return self.parsed.dice
        if face := others[0].face:
            return (face,) * count if self.named[:1] == [YATZY] else ()
        rolled = self.text.whole_game.box(YATZY) if others[0].id == YATZY else others[0]
        return sum(example(rolled, count), ()) if self.check == "fits" else ()

    @property
    def on_table(self) -> Dice:
        """The asker's roll as it lies."""
        return self.table.player.turn.dice if self.table else ()

    @property
    def is_about_table(self) -> bool:
        """Whether the dice in question are those that the asker has now."""
        if self.about in DISPUTES and not self.dice:
            return bool(self.named and dispute_over(self.on_table, self.named[0], self.text.rules))
        return bool(self.table) and sorted(self.dice) in ([], sorted(self.on_table))

    @cached_property
    def pad(self) -> Pad:
        """The asker's pad, or else one with just the boxes that are said to be filled."""
        rules, said = self.text.rules, self.parsed.said
        if self.table and not said:
            return self.table.player.pad
        used = [box for box in rules.boxes if said.get(box.id, "open") != "open"]
        entries = (Entry(b.id, self.text.highest(b) * (said[b.id] != "struck")) for b in used)
        return Pad(rules.without(rules.order_rule) if rules.order_rule else rules, tuple(entries))

    def joker(self, dice: Dice) -> dict[str, Award]:
        """Where the dice may go if they are a joker, and otherwise nothing."""
        all_alike = dice == dice[:1] * self.text.rules.dice != ()
        return self.pad.awards(dice) if all_alike and self.pad.takes_jokers else {}


def judge(claim: Claim, case: Case) -> Finding:
    """The claim's truth. A number in the question goes before what the table shows."""
    text, kinds = case.text, case.parsed.kinds
    numbers = {n for n in case.parsed.numbers if claim.within[0] <= n <= claim.within[1]}
    if claim.needs and not text.holds(claim.needs):
        return _UNKNOWN
    if claim.never or not text.meets(claim.when, claim.unless):
        return Finding(False)
    # "Is it more than 15?" must not be judged as "is it 15?", nor "is it 15?" as "does it fit?".
    is_exact = claim.number.startswith("==") or claim.check in ("pays", "can_pay", "bonus_worth")
    if (is_exact and "over" in kinds) or ((is_exact or numbers) and "less" in kinds):
        return _UNKNOWN
    if claim.check == "fits" and case.dice and not case.parsed.said and (_points(case) or 0) > 6:
        return _UNKNOWN
    if claim.number and numbers:
        sign, fact = claim.number.split()
        # In "is 62 enough for the 50?", the bonus and its threshold are not what is asked.
        for known in ("bonus_points", "threshold") if fact == "threshold" else ():
            numbers = numbers - {text.facts[known]} or numbers
        # At a table the count is the asker's own, so a no need not be withheld.
        if case.table and text.rules.extra_roll:
            text = wording(case.table.player.pad.rules, text.words.language)
        holds = _COMPARISONS[sign](numbers.pop(), text.facts[fact])
        return _UNKNOWN if numbers or (not holds and text.holds(claim.maybe)) else Finding(holds)
    if claim.check in ("pays", "can_pay", "most") and case.is_left_out:
        return Finding(False)
    if claim.check in ("strike", "start") and case.is_left_out:
        return Finding(False, text.say("upper_only"))
    if claim.check in _OF_BOX:
        # "Is a straight 20?" has an answer only if it is the same for every straight.
        vague = case.parsed.boxes[:1] == (STRAIGHT,)
        boxes = [text.rules.box(name) for name in case.named[: None if vague else 1] if case.box]
        findings = {_OF_BOX[claim.check](case, box) for box in boxes}
        return Finding(findings.pop()) if len(findings) == 1 else _UNKNOWN
    if claim.check:
        return _CHECKS[claim.check](case) or _UNKNOWN
    return _UNKNOWN if claim.number else Finding(True)


def _fits(case: Case) -> Finding | None:
    box, dice, text, said = case.box, case.dice, case.text, case.parsed.said
    if not box:
        return Finding(False) if case.named else None
    is_own_move = case.about == BOX and "me" in case.parsed.kinds and not said
    if case.table and is_own_move and (barred := case.table.out_of_order(box.id)):
        return barred
    if case.table and case.is_about_table:
        allowed, dice = case.table.strike(box.id), case.on_table
        if not allowed.holds or not dice:
            return allowed if box.id == "chance" or not allowed.holds else None
    elif not dice and case.about != BOX:
        dice = tuple(point(case.about).example_dice)
    if said.get(box.id, "open") != "open" and box.id != YATZY:
        return Finding(False, text("error.box_taken", box=box))
    if awards := case.joker(dice):
        own = text.rules.upper_boxes[dice[0] - 1]
        if said and own.id not in (*said, box.id):
            return None
        if box.id not in awards:
            return Finding(False, text("error.joker_box", boxes=map(text.rules.box, awards)))
        return Finding(awards[box.id].points > 0)
    known = case.about != BOX or box.score(dice) or (dice and is_enough(dice, box, text.rules))
    return Finding(box.score(dice) > 0) if known else None


def _open(case: Case) -> Finding | None:
    if not case.table or not case.box:
        return None
    is_open = case.box.id in case.table.player.pad.open
    why = case.text("referee.table.open" if is_open else "error.box_taken", box=case.box)
    return Finding(is_open, why)


def _strike(case: Case) -> Finding | None:
    if not (case.named and (case.table or case.text.rules.order_rule)):
        return Finding(True)
    table, box = case.table, case.box if len(case.named) == 1 else None
    ready = case.on_table or (table and not table.player.virtual)
    return table.strike(box.id) if table and box and ready else None


def _start(case: Case) -> Finding | None:
    """Whether a game may open in the box that is named."""
    rules = case.text.rules
    if case.named and not case.box:
        return Finding(False)
    allowed = {box.id for box in rules.in_order(rules.box_ids)}
    findings = {name in allowed for name in case.named or rules.box_ids}
    return Finding(findings.pop()) if len(findings) == 1 else None


def _favour(case: Case) -> Finding:
    """Whether the player in question has an extra roll, or else whether anyone has."""
    table, rules = case.table, case.text.rules
    if table and (table.is_named or "me" in case.parsed.kinds):
        return Finding(table.player.pad.rules.rolls > rules.rolls)
    return Finding(rules.extra_roll)


def _extra(case: Case) -> Finding:
    """Whether a further Yatzy earns anything, or the very number that is asked."""
    pad, extra = case.pad, case.text.rules.extra_yatzy
    asked = set(case.parsed.numbers) - {0, 1, 2, 3, 5}
    earns = extra and case.text.holds("yatzy_pays") and (YATZY in pad.open or pad.yatzy_scored)
    return Finding(bool(earns) and (extra in asked or not asked))


def _joker_free(case: Case) -> Finding | None:
    rules = case.text.rules
    awards = Pad(rules, (Entry(YATZY, 0),)).awards([6] * rules.dice)
    return None if rules.order_rule else Finding(len(awards) > 1)


def _bonus_worth(case: Case) -> Finding | None:
    rules, asked = case.text.rules, {number for number in case.parsed.numbers if number > 6}
    if len(asked) == 2 and rules.bonus in asked:
        return Finding(sum(asked) - rules.bonus >= rules.bonus_at)
    return Finding(rules.bonus in asked) if asked else None


def _pays(case: Case, box: Box) -> bool | None:
    dice, asked = case.dice, _points(case)
    dice = dice or (case.on_table if box.score(case.on_table) == asked else ())
    if asked is not None and (award := case.joker(dice).get(box.id)):
        return award.points == asked
    if asked is None or (dice and not is_enough(dice, box, case.text.rules)):
        return None
    if not dice and case.on_table and "these" in case.parsed.kinds:
        return None
    possible = (box.score(dice),) if dice else case.text.rules.possible_points(box.id) or (0,)
    # Whether a house is 19 hangs on the dice, but it is never 25.
    is_fixed = len(possible) == 1
    return asked in possible and (is_fixed if is_fixed or "always" in case.parsed.kinds else None)


def _points(case: Case) -> int | None:
    return max(case.parsed.numbers, default=None)


def _counts_all_dice(case: Case, box: Box) -> bool | None:
    spare = example(box, case.text.rules.dice)[1]
    return box.counts != "none" and (box.counts == "all" or not (spare or box.is_upper))


def _at_table(check: Callable[[GameView], Finding]) -> Callable[[Case], Finding | None]:
    return lambda case: check(case.table) if case.table else None


_OF_BOX: dict[str, Callable[[Case, Box], bool | None]] = {
    "pays": _pays,
    "can_pay": lambda case, box: _points(case) in (0, *case.text.rules.possible_points(box.id)),
    "most": lambda case, box: _points(case) == case.text.highest(box),
    "all_dice": _counts_all_dice,
    "pips": lambda case, box: box.counts != "none",
    "fixed": lambda case, box: len(case.text.rules.possible_points(box.id)) <= 1,
}
_CHECKS: dict[str, Callable[[Case], Finding | None]] = {
    "fits": _fits,
    "open": _open,
    "strike": _strike,
    "start": _start,
    "favour": _favour,
    "extra": _extra,
    "joker_free": _joker_free,
    "joker_full": lambda c: None if c.text.rules.free_joker else Finding(c.text.holds("extra")),
    "bonus_worth": _bonus_worth,
    "exists": lambda case: Finding(bool(case.box)) if case.named else None,
    "bonus_won": _at_table(lambda table: Finding(table.player.pad.bonus_status == "won")),
    "bonus_reach": _at_table(lambda table: Finding(table.player.pad.bonus_status != "lost")),
    "roll": _at_table(GameView.roll),
    "roll_all": lambda c: c.table.roll(every_die=True) if c.table and c.on_table else Finding(True),
    "undo": _at_table(GameView.undo),
    "leads": _at_table(GameView.leads),
    "my_turn": _at_table(GameView.my_turn),
}
