"""The `yatzy` command."""

from yatzy.cli.app import main

__all__ = ["main"]
