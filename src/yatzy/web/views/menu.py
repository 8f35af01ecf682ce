"""What a table's menu offers a device."""

from collections.abc import Iterator
from typing import NamedTuple

from yatzy.model import game_at
from yatzy.web.views.table import TableView
from yatzy.web.views.turn import may_have_feedback


class Link(NamedTuple):
    """Most open as a panel on top of the table."""

    href: str
    icon: str
    text: str
    is_panel: bool = True
    note: str = ""
    id: str = ""


class Menu:
    """Its links stand on either side of the item that abandons the game."""

    def __init__(self, view: TableView) -> None:
        self._view, self._table, self._words = view, view.table, view.words
        self.may_abandon = view.is_host and view.table.status in ("lobby", "playing")
        self.may_hide_totals = view.is_host and view.table.status == "playing"
        self.rules_are_fixed = self.may_hide_totals and not view.may_start_over

    def first_links(self) -> Iterator[Link]:
        """What there is to do at this table."""
        view, table, words, url = self._view, self._table, self._words, self._view.url
        if table.game:
            yield Link(f"{url}/players", "people", words("menu.players_long"))
        if table.game and view.correctable:
            yield Link(f"{url}/correct", "pencil", words("correct.title"))
        if view.acts and game_at(table).in_turn()[1].turn.dice:
            yield Link(f"{url}/strike", "close", words("menu.strike"))
        if may_have_feedback(view):
            yield Link(f"{url}/feedback", "bulb", words("coach_page.feedback"))
        yield Link(f"{url}/referee", "scales", words("nav.referee"))
        yield Link(f"{url}/rules", "book", words("nav.rule_book"))
        yield Link(f"{url}/big-screen", "screen", words("menu.tv"))
        if not table.abandoned and (occasion := self._occasion()):
            yield occasion
        if table.earlier_games:
            last_game = f"{url}/games/{table.earlier_games[-1]}"
            yield Link(last_game, "cup", words("result.last_game"), is_panel=False)

    def _occasion(self) -> Link | None:
        name, words, url = self._table.occasion, self._words, self._view.url
        if self._view.is_host:
            text = words("occasion.counts_in", name=name) if name else words("occasion.add")
            note = words("occasion.change") if name else ""
            return Link(f"{url}/event", "pencil", text, is_panel=False, note=note, id="to-event")
        if name:
            text = words("occasion.standings_in", name=name)
            return Link(f"{url}/standings", "cup", text, is_panel=False)
        return None

    def last_links(self) -> Iterator[Link]:
        """The ways out."""
        if not (self._view.is_host or self._table.abandoned):
            yield Link(f"{self._view.url}/no-answer", "people", self._words("no_answer.title"))
        if self._view.viewer.is_household:
            yield Link("/", "home", self._words("menu.start_saved"), is_panel=False)

    @property
    def settings(self) -> dict[str, str]:
        """The device's own switches that matter here, each with its icon."""
        icons = {"sound": "sound"}
        if self._table.mode == "virtual":
            icons["shake"] = "shake"
            if any(seat.who.hints_allowed for seat in self._table.seats):
                icons["stars"] = "star"
        return icons
