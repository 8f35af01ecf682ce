"""What every typed command works with."""

from dataclasses import dataclass

from yatzy.cli.terminal.remote import RemoteTable
from yatzy.cli.terminal.screen import Screen
from yatzy.engine import Dice, Game, Player
from yatzy.engine.events import Rolled
from yatzy.i18n import Words
from yatzy.model import Table, game_at


@dataclass
class Sitting:
    """A table and the screen that it is played on.

    `real_dice` are those that the player in turn has typed in. The server is not told of them.
    """

    remote: RemoteTable
    screen: Screen
    real_dice: Dice = ()

    @property
    def words(self) -> Words:
        """The screen's language."""
        return self.screen.words

    @property
    def table(self) -> Table:
        """The table as last seen."""
        return self.remote.table

    @property
    def game(self) -> Game:
        """The game as last seen. Raises `IllegalMove` in the lobby."""
        return game_at(self.table)

    @property
    def preview(self) -> Game:
        """The game with the typed dice lying on the table."""
        game = self.game
        return game.apply(Rolled(game.in_turn()[0], self.real_dice)) if self.real_dice else game

    @property
    def player(self) -> Player:
        """The player in turn. Raises `IllegalMove` once the game is over."""
        return self.game.in_turn()[1]

    @property
    def allowed(self) -> list[str]:
        """The boxes that may be filled now."""
        if self.game.is_over:
            return []
        pad, dice = self.player.pad, self.player.turn.dice or self.real_dice
        return list(pad.awards(dice)) if dice else [box.id for box in pad.rules.in_order(pad.open)]

    @property
    def humans(self) -> list[int]:
        """The seats of the people who have not left."""
        return [seat for seat in self.game.active if not self.table.seats[seat].who.computer]
