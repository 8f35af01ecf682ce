"""What perfect play writes in each box, on average."""

from functools import lru_cache

import numpy as np

from yatzy.engine import YATZY, Rules, distinct_rolls
from yatzy.solver.cache import value_table
from yatzy.solver.jokers import joker_rolls
from yatzy.solver.play import after_endings, games_at, turn_endings
from yatzy.solver.position import Position

# Each mean is then right to within about half a point, and most to within a tenth.
_GAMES = 10_000
_OPEN = -1


@lru_cache(maxsize=8)
def box_means(rules: Rules) -> tuple[dict[str, float], float]:
    """The mean in each box and the mean bonus, over seeded games that save no rolls."""
    solved, random = value_table(rules), np.random.default_rng(0)
    rolls, jokers = distinct_rolls(rules.dice), joker_rolls(rules)
    # By whether five alike stand in for any box, and by ending.
    points = np.array(
        [
            [
                box.score(roll, joker=stands_in and number in jokers)
                for number, roll in enumerate(rolls)
                for box in rules.boxes
            ]
            for stands_in in (False, True)
        ]
    )
    games = games_at(solved, [Position.start(rules)], _GAMES)
    pads = np.full((_GAMES, len(rules.boxes)), _OPEN)
    for _ in rules.boxes:
        order = np.argsort(games, kind="stable")
        games, pads = games[order], pads[order]
        endings = turn_endings(solved, games, random)
        ended_on, boxes = np.divmod(endings, len(rules.boxes))
        stands_in = pads[:, rules.box_ids.index(YATZY)] != _OPEN if jokers else np.zeros(_GAMES)
        if rules.free_joker:
            stands_in &= pads[np.arange(_GAMES), np.array(rolls)[ended_on, 0] - 1] != _OPEN
        pads[np.arange(_GAMES), boxes] = points[stands_in.astype(int), endings]
        games = after_endings(solved, games, endings)
    upper = pads[:, [box.is_upper for box in rules.boxes]].sum(axis=1)
    means = dict(zip(rules.box_ids, pads.mean(axis=0).tolist(), strict=True))
    return means, float((upper >= rules.bonus_at).mean() * rules.bonus)
