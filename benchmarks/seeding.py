"""A data folder with a long history in it: `python benchmarks/seeding.py FOLDER GAMES`."""

import random
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from yatzy import Game, Rules
from yatzy.engine import Mode
from yatzy.records.model import GameRecord, Participant
from yatzy.server.folder_lock import sole_writer
from yatzy.store import saving
from yatzy.store.database import Database
from yatzy.store.saving import ImportedGame

FAMILY = ("Mormor", "Søren", "Åse", "Ida", "Bo", "Morfar", "Karla", "Aksel")
# Most games share one ruleset, which is the hard case for statistics.
RULESETS = (*["classic"] * 16, "classic+forced", "yahtzee", "six-dice", "maxi")
DISTINCT_GAMES = 60
FIRST_DAY = datetime(2010, 1, 1, tzinfo=UTC)
SPAN = timedelta(days=15 * 365)


def seed_history(
    home: Path, games: int, *, seed: int = 0, mode: Mode = "virtual", games_an_event: int = 0
) -> None:
    """Add finished games of two to four players. Mormor is in all of them.

    A few are really played, and stored again and again with other ids, dates and names.
    """
    rng = random.Random(seed)
    played = [_play(rng, number, mode) for number in range(min(games, DISTINCT_GAMES))]
    copies = [_copy(rng.choice(played), FIRST_DAY + SPAN * n / games, rng) for n in range(games)]
    for number, copy in enumerate(copies if games_an_event else ()):
        # Every fifth run of games is an event.
        if (run := number // games_an_event) % 5 == 0:
            copies[number] = replace(copy, game=replace(copy.game, occasion=f"Ferie {run}"))
    copies.sort(key=lambda imported: imported.game.id)
    with sole_writer(home), closing(Database(home)) as database, database.writing() as db:
        saving.stage(db, copies)
        saving.reveal(db, copies)


def _play(rng: random.Random, number: int, mode: Mode) -> ImportedGame:
    def roller(count: int) -> list[int]:
        return [rng.randint(1, 6) for _ in range(count)]

    game = Game.new(Rules.parse(RULESETS[number % len(RULESETS)]), 2 + number % 3, mode)
    while not game.is_over:
        if mode == "real":
            dice = tuple(roller(game.rules.dice))
        else:
            game = game.roll(roller)
            while (turn := game.in_turn()[1].turn).rolls_left and len(set(turn.dice)) > 1:
                commonest = max(turn.dice, key=turn.dice.count)
                game = game.roll(roller, [face for face in turn.dice if face == commonest])
            dice = turn.dice
        awards = game.in_turn()[1].pad.awards(dice)
        game = game.score(max(awards, key=lambda box: awards[box].points), dice=dice)
    players = tuple(map(Participant, FAMILY[: len(game.players)]))
    return ImportedGame.of(GameRecord("", players, game, FIRST_DAY, FIRST_DAY))


def _copy(imported: ImportedGame, started: datetime, rng: random.Random) -> ImportedGame:
    names = [FAMILY[0], *rng.sample(FAMILY[1:], len(imported.results) - 1)]
    game = replace(
        imported.game,
        id=rng.randbytes(12).hex(),
        players=tuple(map(Participant, names)),
        started=started,
        finished=started + timedelta(minutes=30),
    )
    return replace(imported, game=game)


if __name__ == "__main__":
    seed_history(Path(sys.argv[1]), int(sys.argv[2]))
