"""Seats, agreement, commands, computer players and history: all that pages and API front."""
