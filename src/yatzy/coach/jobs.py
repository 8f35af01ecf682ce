"""What the coach has its host run. Only the process that runs a job loads the solver."""

from fractions import Fraction
from functools import partial

from yatzy.coach import computer
from yatzy.coach.moves import Move
from yatzy.coach.results import Exercise, Hint, Mistake, Review, TrackRecord
from yatzy.engine import Dice, Game, IllegalMove, Player, Rules, distinct_rolls
from yatzy.records.packed import PackedGame
from yatzy.runner import Progress
from yatzy.solver import Position
from yatzy.solver.odds import box_odds


def solve(rules: Rules, fresh: bool, progress: Progress) -> None:
    """Make and store the value table, or both where some have an extra roll."""
    from yatzy.solver import value_table

    def report(before: int, done: float) -> None:
        progress((before + done) / len(rules.of_pads))

    for before, own in enumerate(rules.of_pads):
        value_table(own, fresh=fresh, progress=partial(report, before))


def load(rules: Rules) -> float | None:
    """Load the value table and give its mean, or None if it has yet to be solved.

    Refuses rules that cannot be solved here.
    """
    from yatzy.solver import value_table

    if not _is_solved(rules):
        return None
    # Two trial hints fill the caches, so that a player's first hint is as quick as the rest.
    dice, position = distinct_rolls(rules.dice)[1], Position.start(rules)
    position_hint(rules, position, dice, rules.rolls - 1, (), None)
    while len(position.open) > 2:
        position = position.after(rules, rules.in_order(position.open)[0].id, 0)
    position_hint(rules, position, dice, rules.rolls - 1, (), 1)
    return value_table(rules).expected


def hint(game: Game, dice: Dice | None, rolls_left: int | None, locked: Dice) -> Hint:
    """Advice for the player in turn."""
    from yatzy.coach import hints

    _require_solved(game.rules)
    return hints.hint(game, dice=dice, rolls_left=rolls_left, locked=locked)


def position_hint(
    rules: Rules,
    position: Position,
    dice: Dice,
    rolls_left: int,
    locked: Dice,
    target: int | None,
) -> Hint:
    """Advice for one pad on its own."""
    from yatzy.coach import hints

    _require_solved(rules)
    return hints.position_hint(rules, position, dice, rolls_left, locked, target)


def last_choice(player: Player) -> Mistake | None:
    """The player's latest keep or entry, weighed. None if they have yet to make one."""
    from yatzy.coach.choices import turn_choices

    _require_solved(player.pad.rules)
    pad = player.pad
    choices = list(turn_choices(pad, player.turn))
    if not choices and pad.entries and (turn := (entry := pad.entries[-1]).turn):
        choices = list(turn_choices(pad.before(entry.box), turn, entry))
    return choices[-1] if choices else None


def perfect_move(game: Game, seed: int | str) -> Move:
    """The perfect computer player's next move."""
    _require_solved(game.rules)
    return computer.computer_move(game, "perfect", seed)


def review(game: Game) -> Review:
    """Luck and choices in a finished game."""
    from yatzy.coach.review import review

    _require_solved(game.rules)
    return review(game)


def track_record(rules: Rules, games: list[tuple[PackedGame, int]]) -> TrackRecord:
    """What these games, each with the person's seat, show of their play."""
    from yatzy.coach.learning import track_record

    _require_solved(rules)
    return track_record(games)


def exercise(rules: Rules, games: list[tuple[PackedGame, int]], seed: int, number: int) -> Exercise:
    """A position to practise on, from these games first."""
    from yatzy.coach.learning import exercise

    _require_solved(rules)
    return exercise(rules, games, seed, number)


def odds(
    rules: Rules, dice: Dice, rolls_left: int, locked: Dice
) -> dict[tuple[str, int], Fraction]:
    """By box and count: the chance of scoring (1), and of as many of a face as the bonus asks."""
    counts = sorted({1, rules.par or 1})
    return {
        (box.id, count): box_odds(
            rules, box.id, dice or None, rolls_left, locked=locked, at_least=count * (box.face or 1)
        )
        for count in counts
        for box in rules.boxes
        if box.is_upper or count == 1
    }


def _require_solved(rules: Rules) -> None:
    """A solve takes too long to happen as a side effect of a question."""
    if not _is_solved(rules):
        raise IllegalMove("coach_thinking")


def _is_solved(rules: Rules) -> bool:
    """Raises `YatzyError` for rules that cannot be solved here."""
    from yatzy.solver import cached_table, check_solvable

    missing = [own for own in rules.of_pads if cached_table(own) is None]
    for own in missing:
        check_solvable(own)
    return not missing
