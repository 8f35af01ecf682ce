"""What a person's latest games show, and positions to practise on."""

import json
import random
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from cachetools import LRUCache, cached

from yatzy.coach.choices import choices_made, explained
from yatzy.coach.comparing import play_alone
from yatzy.coach.results import BONUS, Exercise, GameCost, Mistake, TrackRecord
from yatzy.engine import Game, Pad, Rules, YatzyError
from yatzy.records.codec import decode_event
from yatzy.records.model import extra_rolls
from yatzy.records.packed import PackedGame
from yatzy.solver.simulation import box_means

# A stored game, and the person's seat in it.
Seated = tuple[PackedGame, int]

# Points. A smaller loss is not worth a person's practice.
WORTH_PRACTISING = 1.0
OWN_EXERCISES = 10
# Under some rules a game may offer hardly any choice.
_GAMES_TRIED = 5


def track_record(games: Sequence[Seated]) -> TrackRecord:
    """What choices cost in each game, and each box's mean beside that of perfect play."""
    studied = [(game, found) for game, seat in games if (found := _study(game, seat))]
    if not studied:
        return TrackRecord(0, (), {})
    # Games with and without an extra roll do not compare, so those like the latest count.
    _, (latest, _) = studied[-1]
    studied = [(game, (pad, made)) for game, (pad, made) in studied if pad.rules == latest.rules]
    costs = tuple(
        GameCost(game.id, game.finished or game.started, sum(c.cost for c in made if not c.to_win))
        for game, (_, made) in studied
        if made
    )
    pads = [{**pad.boxes, BONUS: pad.bonus} for _, (pad, _) in studied]
    boxes, bonus = box_means(latest.rules)
    perfect = {**boxes, BONUS: bonus}
    means = {row: (fmean(pad[row] for pad in pads), mean) for row, mean in perfect.items()}
    return TrackRecord(len(pads), costs, means)


def exercise(rules: Rules, games: Sequence[Seated], seed: int, number: int) -> Exercise:
    """One of a seeded series, counted from 0.

    The costliest choices in `games` come first. The rest are where the `good` computer player,
    which makes the move that looks right, went wrong in a game of its own.
    """
    made = (choice for each in games if (found := _study(*each)) for choice in found[1])
    own = sorted(filter(_is_telling, made), key=lambda choice: -choice.cost)[:OWN_EXERCISES]
    random.Random(seed).shuffle(own)
    if number < len(own):
        return Exercise(explained(own[number]), is_own=True)
    seen: list[Mistake] = []
    for attempt in range(_GAMES_TRIED):
        name = f"practice/{seed}/{number}/{attempt}"
        seen += choices_made(play_alone("good", rules, name), 0)
        if telling := list(filter(_is_telling, seen)):
            return Exercise(explained(random.Random(name).choice(telling)), is_own=False)
    return Exercise(explained(max(seen, key=lambda choice: choice.cost), always=True), is_own=False)


def _is_telling(choice: Mistake) -> bool:
    return choice.is_costly and choice.cost >= WORTH_PRACTISING


@cached(LRUCache(256), key=lambda game, seat: (game.id, game.events, seat))
def _study(packed: PackedGame, seat: int) -> tuple[Pad, tuple[Mistake, ...]] | None:
    """The pad and its choices. None for a game that is damaged or needs a newer release."""
    with suppress(YatzyError, ValueError, LookupError, TypeError):
        events = [decode_event(event) for event in json.loads(packed.events)]
        seats = packed.first, packed.virtual, extra_rolls(packed.players)
        opening = Game.before(events, packed.rules, packed.mode, *seats)
        game = opening.replay(events)
        if (pad := game.players[seat].pad).is_full:
            return pad, choices_made(game, seat)
    return None
