"""A game in the terminal, played through the server's API like any other device."""
