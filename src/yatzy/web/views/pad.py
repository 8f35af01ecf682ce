"""Everyone's pad as one grid."""

from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from yatzy.engine import Game, Pad, house_rule_behind
from yatzy.i18n import Words
from yatzy.web.rendering import render


@dataclass(frozen=True)
class Column:
    name: str
    pad: Pad
    has_left: bool
    stands_out: bool


def pad_html(words: Words, game: Game, names: tuple[str, ...]) -> Markup:
    """The column of whoever is in turn, or has won, stands out."""
    columns = tuple(
        Column(
            names[seat],
            game.players[seat].pad,
            has_left=not game.players[seat].active,
            stands_out=seat == game.current or seat in game.winners,
        )
        for seat in game.order
    )
    return _render(words, columns)


@lru_cache(maxsize=256)
def _render(words: Words, columns: tuple[Column, ...]) -> Markup:
    rules = columns[0].pad.rules
    by_house_rule = {
        (column.name, entry.box): rule
        for column in columns
        for entry in column.pad.entries
        if (rule := house_rule_behind(rules, rules.box(entry.box), entry.points, entry.dice))
    }
    return Markup(
        render(words, "table/pad.html", rules=rules, columns=columns, by_house_rule=by_house_rule)
    )
