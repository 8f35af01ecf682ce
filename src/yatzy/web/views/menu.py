"""What a table's menu, and the settings behind it, offer a device."""

from collections.abc import Iterator
from typing import NamedTuple

from yatzy.i18n import LANGUAGES
from yatzy.i18n.language import about
from yatzy.model import game_at
from yatzy.tables.hints import may_have_feedback
from yatzy.web.views.table import TableView


class Link(NamedTuple):
    """Most open as a panel on top of the table."""

    href: str
    icon: str
    text: str
    is_panel: bool = True
    note: str = ""
    id: str = ""


class Switch(NamedTuple):
    """A choice that each device makes for itself. `name` is how settings.js knows it."""

    name: str
    icon: str
    text: str
    note: str = ""


def occasion_links(view: TableView) -> list[Link]:
    """The host's way to choose the event, and the way to its standings."""
    name, words, links = view.table.occasion, view.words, []
    if view.is_host and not view.table.abandoned:
        text = words("occasion.counts_in", name=name) if name else words("occasion.add")
        note = words("occasion.change" if name else "occasion.add_about")
        links.append(Link(f"{view.url}/event", "pencil", text, False, note, id="to-event"))
    if name and not view.viewer.is_peer:
        text = words("occasion.standings_in", name=name)
        links.append(Link(f"{view.url}/standings", "cup", text, is_panel=False))
    return links


def last_game_links(view: TableView) -> list[Link]:
    """To the result that a rematch has taken off the screen, if there is one."""
    text = view.words("result.last_game")
    return [
        Link(f"{view.url}/games/{game}", "cup", text, is_panel=False, id="last-game")
        for game in view.table.earlier_games[-1:]
    ]


class Menu:
    """At most eight entries. Its links stand on either side of the one that abandons the game.

    The rules and the referee are not among them, since every stage has a button for each.
    """

    def __init__(self, view: TableView) -> None:
        self._view, self._table, self._words = view, view.table, view.words
        self.may_abandon = view.is_host and view.table.status in ("lobby", "playing")

    def first_links(self) -> Iterator[Link]:
        """What there is to do at this table."""
        view, table, words, url = self._view, self._table, self._words, self._view.url
        # First, and with each language in its own words, as whoever needs it cannot read the rest.
        others = " · ".join(about(code)["name"] for code in LANGUAGES if code != words.language)
        text = words("language.choose")
        yield Link(f"{url}/language", "globe", text, note=others, id="to-language")
        if table.game:
            yield Link(f"{url}/players", "people", words("menu.players_long"))
        if table.game and view.correctable:
            yield Link(f"{url}/correct", "pencil", words("correct.title"))
        elif view.acts and game_at(table).in_turn()[1].turn.dice:
            yield Link(f"{url}/strike", "close", words("menu.strike"))
        yield Link(f"{url}/big-screen", "screen", words("menu.tv"))
        yield from last_game_links(view)
        note = words("menu.settings_event" if occasion_links(view) else "menu.settings_about")
        yield Link(
            f"{url}/settings", "sliders", words("menu.settings"), note=note, id="to-settings"
        )

    def last_links(self) -> Iterator[Link]:
        """The ways out."""
        if not (self._view.is_host or self._table.abandoned):
            yield Link(f"{self._view.url}/no-answer", "people", self._words("no_answer.title"))
        if self._view.viewer.is_household:
            yield Link("/", "home", self._words("menu.start_saved"), is_panel=False)


class SettingsMenu:
    """The device's own switches, and what can be set for the table while it plays."""

    def __init__(self, view: TableView) -> None:
        self._view = view
        self.may_hide_totals = view.is_host and view.table.status == "playing"
        self.links = occasion_links(view)

    def switches(self) -> Iterator[Switch]:
        """Those that matter at this table."""
        table, words = self._view.table, self._view.words
        yield Switch("sound", "sound", words("menu.sound"))
        if table.mode == "real":
            return
        yield Switch("shake", "shake", words("menu.shake"))
        has_feedback = may_have_feedback(table, self._view.viewer.device)
        if any(seat.who.hints_allowed for seat in table.seats):
            note = words("menu.stars_or_feedback") if has_feedback else ""
            yield Switch("stars", "star", words("menu.stars"), note)
        if has_feedback:
            text, note = words("coach_page.feedback"), words("coach_page.feedback_about")
            yield Switch("feedback", "speech", text, note)
