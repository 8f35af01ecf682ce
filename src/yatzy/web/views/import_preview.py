"""What the import's preview shows, and what its form says."""

from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Literal

from pydantic import BaseModel, Field

from yatzy.engine import Rules, YatzyError
from yatzy.history.comparing import Comparison
from yatzy.history.contents import Contents
from yatzy.i18n import Language, Note, Words
from yatzy.records.dates import DateOrder, parse_day
from yatzy.records.model import GameRecord, local
from yatzy.records.scorecard_import import Blanks, ScorecardOptions
from yatzy.store.saving import ImportedGame

GAMES_SHOWN = 20
Standing = Literal["new", "known", "conflict"]


class Choices(BaseModel):
    """The preview's form. A game's date counts as changed where it is not what was read."""

    rules: str = ""
    typed_rules: str = ""
    day: str = ""
    date_order: DateOrder | Literal[""] = ""
    blanks: Blanks | Literal[""] = ""
    near: Literal["replace", "keep"] = "replace"
    # One of each for every game whose date is shown.
    place: list[int] = Field(default=[], max_length=GAMES_SHOWN)
    date_read: list[str] = Field(default=[], max_length=GAMES_SHOWN)
    date_typed: list[str] = Field(default=[], max_length=GAMES_SHOWN)

    def options(self, language: Language) -> ScorecardOptions:
        """How to read the file. Raises `InvalidInput` for rules or a date that make no sense."""
        ruleset = self.typed_rules.strip() or self.rules
        return ScorecardOptions(
            Rules.parse(ruleset) if ruleset else None,
            parse_day(self.day, language) if self.day.strip() else None,
            language,
            self.date_order or None,
            self.blanks or None,
        )

    def typed_days(self) -> dict[int, str]:
        """The dates that were changed, by the game's place in the file."""
        fields = zip(self.place, self.date_read, self.date_typed, strict=False)
        return {place: typed for place, read, typed in fields if typed.strip() and typed != read}

    def days(self, language: Language) -> dict[int, date]:
        """Like `typed_days`. Raises `InvalidInput` for one that is no date, or is yet to come."""
        return {place: parse_day(typed, language) for place, typed in self.typed_days().items()}


@dataclass(frozen=True)
class Shown:
    """One game in the preview. `day` is None if the pad gives none, and `doubt` may say why."""

    place: int
    imported: ImportedGame
    standing: Standing
    day: date | None
    doubt: Note | None
    near: GameRecord | None


def games_shown(contents: Contents, found: Comparison) -> list[Shown]:
    """The first games, those that need a look before those that are known already."""
    conflicts = set(found.conflicts)

    def urgency(place: int) -> tuple[bool, ...]:
        game_id = contents.games[place].game.id
        is_doubted = contents.undated.get(game_id) is not None
        return not is_doubted, game_id not in found.near, game_id in found.known

    def standing(game_id: str) -> Standing:
        return "known" if game_id in found.known else "conflict" if game_id in conflicts else "new"

    shown = []
    for place in islice(sorted(range(len(contents.games)), key=urgency), GAMES_SHOWN):
        imported = contents.games[place]
        game_id, near = imported.game.id, found.near.get(imported.game.id)
        day = None if game_id in contents.undated else local(imported.game.started).date()
        doubt, old = contents.undated.get(game_id), near.old if near else None
        shown.append(Shown(place, imported, standing(game_id), day, doubt, old))
    return shown


def suggested_rules(error: object) -> Rules | None:
    """The rules under which a refused pad would be possible, if the refusal names any."""
    while isinstance(error, YatzyError):
        if "ruleset" in error.details:
            return Rules.parse(str(error.details["ruleset"]))
        error = error.details.get("cause")
    return None


class PageWords(Words):
    """Prefers an error's `.page` text, which leaves out ids, flags and commands."""

    def error(self, error: YatzyError | Note) -> str:
        """The text for a page, or else the usual one."""
        key = f"error.{error.code}.page"
        return self(key, **error.details) if self.has(key) else super().error(error)
