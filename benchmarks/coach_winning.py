"""What playing to win gains against a player who goes for the highest mean.

Each deal fixes every die of a two-player game, and is played twice, with the seats swapped. Two
highest-mean players would then take exactly half the wins each. A tie counts as half a win.
Run it with `python -m benchmarks.coach_winning`.
"""

import argparse
import random
from statistics import fmean, stdev

from yatzy import Coach, Game, Rules
from yatzy.coach.computer import computer_move
from yatzy.coach.results import ENDGAME_BOXES, Move
from yatzy.engine import FACES
from yatzy.solver import Position


def highest_mean_move(coach: Coach, game: Game) -> Move:
    player = game.in_turn()[1]
    turn = player.turn
    if not turn.dice:
        return Move()
    locked = [turn.dice[place] for place in turn.locked]
    advice = coach.advise_at(Position.of(player.pad), turn.dice, turn.rolls_left, locked=locked)
    return Move(advice.options[0].keep or (), advice.options[0].box)


def play(coach: Coach, game: Game, deal: int, to_win: int | None, rounds: int) -> Game:
    """Play through that many rounds. The seat `to_win` is the perfect computer's."""
    while not game.is_over and game.round <= rounds:
        seat, player = game.in_turn()
        rng = random.Random(f"{deal}/{seat}/{game.round}/{len(player.turn.rolls)}")
        if seat == to_win:
            move = computer_move(game, "perfect", deal)
        else:
            move = highest_mean_move(coach, game)
        game = move.play(game, lambda count, rng=rng: rng.choices(FACES, k=count))
    return game


def share_of_wins(coach: Coach, deal: int) -> float:
    rounds = len(coach.rules.boxes)
    # Until the end is near the two players choose alike, so both games share their opening.
    opening = play(coach, Game.new(coach.rules, 2), deal, None, rounds - ENDGAME_BOXES)
    winners = [play(coach, opening, deal, seat, rounds).winners for seat in (0, 1)]
    return fmean((seat in won) / len(won) for seat, won in enumerate(winners))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--rules", type=Rules.parse, default="classic")
    options = parser.parse_args()
    coach = Coach(options.rules)
    shares = [share_of_wins(coach, deal) for deal in range(options.deals)]
    margin = 1.96 * stdev(shares) / len(shares) ** 0.5
    print(f"playing to win takes {fmean(shares):.2%} ± {margin:.2%} (95%) of the wins")
    print(f"in {2 * len(shares)} games")


if __name__ == "__main__":
    main()
