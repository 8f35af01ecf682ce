"""Games as data: the game record and scorecards."""
