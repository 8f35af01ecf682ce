"""A short cut through the games that nobody interrupted, which are most of a long history.

It only ever says yes. Whatever it does not recognise is played through by the engine, which also
finds the words for a refusal. A property test holds that the two agree.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import combinations

from yatzy.engine import FACES, YATZY, Box, Entry, Game, Pad, Rules
from yatzy.engine.dice import Dice, Places, places_of
from yatzy.engine.scoring import Award, awards, is_joker

# Exactly as `pack` writes them, so that the text can be stored as it is.
_EVENT = re.compile(
    r'\{"type":"(?:rolled","seat":([0-5]),"dice":\[([1-6,]+)\],"kept":\[([0-5,]*)\]'
    r'|held","seat":([0-5]),"places":\[([0-5,]*)\]'
    r'|scored","seat":([0-5]),"box":"([a-z_]+)","points":([0-9]{1,3}),"extra":([0-9]{1,3})'
    r'(?:,"dice":\[([1-6,]+)\])?)\}[,\]]|(.)'
)
# Any other house rule that does more than change a box is left to the engine.
_RULES_KNOWN = {
    *("forced", "upper-first", "upwards", "lower-first", "upper-only", "free-joker", "floor"),
    *("no-saving", "saving", "rolls", "bonus-at", "bonus"),
}


@dataclass
class _Seat:
    virtual: bool
    rolls_left: int
    open: dict[str, Box]
    entries: list[Entry] = field(default_factory=list)


def quick_ending(opening: Game, events: str) -> Game | None:
    """`opening` with its pads as they end, if `events` plainly play it to its end by the rules.

    `events` is a compact JSON list. The game that is returned has the pads, but no events.
    """
    rules = opening.rules
    if any(not rule.changes and rule.name not in _RULES_KNOWN for rule in rules.house_rules):
        return None
    boxes = dict(zip(rules.box_ids, rules.boxes, strict=True))
    seats = [_Seat(player.virtual, rules.rolls, dict(boxes)) for player in opening.players]
    found = iter(_EVENT.findall(events, 1))
    for number in opening.order * len(boxes):
        if not _play_turn(rules, seats[number], str(number), found):
            return None
    if next(found, None):
        return None
    pads = (Pad(rules, tuple(seat.entries)) for seat in seats)
    players = (replace(player, pad=pad) for player, pad in zip(opening.players, pads, strict=True))
    return replace(opening, players=tuple(players))


def _play_turn(rules: Rules, seat: _Seat, number: str, events: Iterator[tuple[str, ...]]) -> bool:
    count, places = rules.dice, _places(rules.dice)
    dice: Dice = ()
    held: Places | None = ()
    for (
        roller,
        rolled,
        kept_text,
        holder,
        held_text,
        scorer,
        box,
        points,
        extra,
        shown,
        _,
    ) in events:
        if scorer == number:
            scored = _faces(shown) if shown else None
            if (seat.virtual and scored != dice) or (scored and len(scored) != count):
                return False
            seat.rolls_left = rules.rolls + seat.rolls_left * rules.saves_rolls
            return _enter(rules, seat, Entry(box, int(points), int(extra), scored))
        kept = places.get(kept_text or held_text)
        if not (seat.virtual and seat.rolls_left) or kept is None or (kept and not dice):
            return False
        if roller == number:
            before, dice = dice, _faces(rolled)
            if len(dice) != count or len(kept) == count:
                return False
            faces = [before[place] for place in kept]
            if faces != [dice[place] for place in kept]:
                return False
            if kept != held and kept != places_of(faces, before):
                return False
            seat.rolls_left -= 1
        elif holder != number:
            return False
        held = kept
    return False


def _enter(rules: Rules, seat: _Seat, entry: Entry) -> bool:
    box = seat.open.get(entry.box)
    if box is None or (rules.order_rule and box not in rules.in_order(seat.open)):
        return False
    if entry.dice is None:
        is_possible = entry.points in rules.possible_points(box.id)
        award: Award | None = Award(entry.points if is_possible else 0)
    elif is_joker(rules, seat.open, entry.dice):
        scored = any(old.box == YATZY and old.points for old in seat.entries)
        award = awards(rules, seat.open, entry.dice, yatzy_scored=scored).get(box.id)
    else:
        award = Award(box.score(entry.dice))
    del seat.open[box.id]
    seat.entries.append(entry)
    return award is not None and entry.points in (0, award.points) and entry.extra == award.extra


@cache
def _places(count: int) -> dict[str, Places]:
    chosen = (some for size in range(count + 1) for some in combinations(range(count), size))
    return {",".join(map(str, some)): some for some in chosen}


@lru_cache(maxsize=10_000)
def _faces(text: str) -> Dice:
    # The pattern lets "12" through as a face. A roll of one die is then refused for its length.
    faces = tuple(map(int, text.split(",")))
    return faces if max(faces) <= len(FACES) else (0,)
