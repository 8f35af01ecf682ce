"""A question under the rules in force: which box, dice and pad it is about."""

from dataclasses import dataclass
from functools import cached_property

from yatzy.engine import YATZY, Award, Box, Dice, Entry, Pad
from yatzy.engine.examples import example
from yatzy.referee.dice_rulings import dispute_over
from yatzy.referee.reading import BOXES, FIVE_ALIKE, STRAIGHT, Reading
from yatzy.referee.table import Table
from yatzy.referee.topics import BOX, DISPUTES, Claim, Point, point, point_for_box, points
from yatzy.referee.wording import Wording


@dataclass(frozen=True)
class Case:
    """`about` is the point that the model found, or `BOX` or `ANY_BOX`."""

    about: str
    claim: Claim | None
    reading: Reading
    text: Wording
    table: Table | None

    @cached_property
    def named(self) -> list[str]:
        """The boxes that may be meant, the likeliest first."""
        rules, named = self.text.rules, list(self.reading.boxes or self._implied())
        own = point(self.about).scored_boxes if self.about in points() else ()
        if FIVE_ALIKE not in (*rules.box_ids, *own) and (self.check != "exists" or rules.dice == 5):
            named = [YATZY if name == FIVE_ALIKE else name for name in named]
        if self.about in DISPUTES and self.check != "start":
            return list(own)
        # "A Yatzy in sixes" is a Yatzy when the question is what one is worth.
        lower = set(named) - {box.id for box in rules.upper_boxes}
        if self._asks_worth_of_yatzy and lower == {YATZY} and not self.reading.said:
            return [YATZY]
        if STRAIGHT in named[:1] or (self.reading.dice and not named):
            among = point("straights").boxes if named else own
            dice = self.reading.dice or self.on_table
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
        is_large = max(self.reading.numbers, default=0) >= 50
        return self.check in ("pips", "fixed") or (self.check == "pays" and is_large)

    def _implied(self) -> list[str]:
        """The box that is meant when none is named, as in "are four sixes 24 up top?"."""
        kinds, dice, rules = self.reading.kinds, self.reading.dice, self.text.rules
        if self.about != BOX:
            return []
        if "upper" in kinds and self.check != "pips":
            return [rules.upper_boxes[max(dice, key=dice.count, default=6) - 1].id]
        sized = [f"{size}_straight" for size in ("small", "large") if size in kinds]
        pays = {box.id: box.score(dice) for box in rules.lower_boxes if box.id != "chance"}
        if self.check == "pays" and any(pays.values()) and not sized:
            pays |= {box.id: box.score(dice) for box in rules.upper_boxes}
            asked = set(self.reading.numbers) - {0}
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
        said, count = self.reading.said, self.text.rules.dice
        others = [BOXES[name] for name in self.reading.boxes[1:] if name in BOXES]
        others = [box for box in others if box.id not in (*said, "chance") or box.id == YATZY]
        if self.reading.dice or not others or self.about != BOX:
            return self.reading.dice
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
        rules, said = self.text.rules, self.reading.said
        if self.table and not said:
            return self.table.player.pad
        used = [box for box in rules.boxes if said.get(box.id, "open") != "open"]
        entries = (Entry(b.id, self.text.highest(b) * (said[b.id] != "struck")) for b in used)
        return Pad(rules.without(rules.order_rule) if rules.order_rule else rules, tuple(entries))

    def joker(self, dice: Dice) -> dict[str, Award]:
        """Where the dice may go if they are a joker, and otherwise nothing."""
        all_alike = dice == dice[:1] * self.text.rules.dice != ()
        return self.pad.awards(dice) if all_alike and self.pad.takes_jokers else {}
