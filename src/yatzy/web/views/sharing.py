"""The messages that people send: a result, a challenge, and tonight's rules."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from yatzy.engine import Rules
from yatzy.i18n import Words
from yatzy.model import Table, game_at, record_of
from yatzy.records.model import day_of
from yatzy.tables.deals import Challenge
from yatzy.web.rendering import shared
from yatzy.web.site import Origin
from yatzy.web.views.ending import ranking

if TYPE_CHECKING:
    from yatzy.referee import RuleSheet


class Messages(NamedTuple):
    """About a finished game. `challenge` is empty unless its dice can be had again.

    `address` opens the game in anyone's own app, where there is one to open it in.
    """

    result: str
    challenge: str
    address: str


@shared
def messages(table: Table, words: Words, origin: Origin) -> Messages:
    """Raises as `record_of`."""
    record = record_of(table)
    looks = {s.who.name: s.look for s in table.seats if s.look and not s.who.computer}
    challenge, link = Challenge.of_game(record, looks), None
    if challenge or origin.is_published:
        # Imported here to keep the file format out of a phone's start.
        from yatzy.records.links import to_link

        link = to_link(record, looks)
    # Whoever reads it should know if the dice were no surprise.
    repeat = words("share.repeat") if any(who.repeats_deal for who in record.players) else ""
    result = _lines(*_result(table, words), repeat)
    address = f"{origin.address}/shared/{link}" if link and origin.is_published else ""
    if address:
        result += f"\n\n{words('share.see_pad')} {address}"
    if not (link and challenge and challenge.rival):
        return Messages(result, "", address)
    key = "share.dare_all" if len(table.seats) > 1 else "share.dare"
    dare = _lines(
        words(key, name=challenge.rival.name, points=challenge.rival.pad.total),
        repeat,
        "" if challenge.rules == Rules() else words.ruleset(challenge.rules),
        "" if origin.is_published else words("share.paste_it"),
        f"{origin.address}/challenge/{link}",
    )
    return Messages(result, dare, address)


def _result(table: Table, words: Words) -> Iterator[str]:
    game = words("daily.title") if table.is_daily else words.ruleset(table.rules)
    yield f"{game}, {words.date(day_of(table.finished or table.started))}"
    if len(table.seats) == 1:
        total = game_at(table).players[0].pad.total
        if table.rival:
            yield words("share.reply", points=total, theirs=table.rival.pad.total)
        else:
            yield words("result.alone", name=table.names[0], points=total)
        return
    for seat, place, total in ranking(table, words).rows:
        name, points = seat.who.name, words("format.points", count=total)
        yield f"{place}. {name}: {points}" if place else f"{name} ({words('seat.left')})"


def rules_message(sheet: "RuleSheet", link: str | None) -> str:
    """`link` leads to the same sheet."""
    rules = (f"• {label}: {text}" for label, text in sheet.house_rules)
    return _lines(sheet.title, sheet.game, *rules, sheet.rest, link)


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
