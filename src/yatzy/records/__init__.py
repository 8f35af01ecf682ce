"""Games as data: the game record and the pad formats."""
