"""SQLite: the one file that holds every table, game and person."""
