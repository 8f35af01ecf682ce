"""What a database holds, for tests to check."""

from yatzy.history import queries
from yatzy.store import games, people, statistics
from yatzy.store.loading import Loader, whole


class Stored:
    def __init__(self, database):
        self.database, self.read, self.loader = database, database.read, Loader(database)

    def finished(self, *part, **filters):
        return queries.finished_games(self.database, *part, **filters)

    def unfinished(self):
        return self.loader.find(games.unfinished, 100)

    def latest(self):
        return queries.last_played(self.loader)

    def game(self, game_id):
        return whole(self.loader.load(game_id))

    def named(self, name):
        return self.read(people.person_named, name)

    def everyone(self):
        """How many games each has sat down to, by name."""
        return {who.name: count for who, count in self.read(people.everyone, 100)}

    def rulesets(self):
        return self.read(statistics.rulesets)


def history_of(site):
    return Stored(site.database)


def rewrite(database, statement, *values):
    """Change the stored rows behind the app's back, and have it read them again."""
    database.rewrite(lambda db: db.execute(statement, values))
