import subprocess
import sys

import numpy as np
import pytest

from yatzy import InvalidInput, Rules
from yatzy.solver import Simulation, simulate, value_table


@pytest.mark.parametrize(
    "ruleset",
    [
        "classic+locked-dice",
        "classic+forced+bonus-at=42+rolls=5",
        "classic+upper-first+locked-dice+rolls=4",
        "yahtzee",
        "yahtzee+upper-first+locked-dice+rolls=2",
        "six-dice+bonus-at=2",
        "maxi+upper-first",
        "classic+saving",
        "yahtzee+saving+lower-first+locked-dice+rolls=2",
    ],
)
def test_games_average_what_the_value_table_predicts(ruleset):
    rules = Rules.parse(ruleset)
    played = simulate(rules, 30_000, seed=1)
    assert played.games == 30_000
    assert played.mean == pytest.approx(
        value_table(rules).expected, abs=3.5 * played.sd / 30_000**0.5
    )


def test_classic_games_have_the_published_mean_and_spread():
    played = simulate(Rules(), 200_001, seed=2)
    assert played.games == 200_001
    assert played.mean == pytest.approx(248.44, abs=0.3)
    assert played.sd == pytest.approx(38.4964, abs=0.25)


def test_a_seed_gives_the_same_games_on_any_number_of_threads():
    one, three = (simulate(Rules(), 2_000, seed=7, threads=threads) for threads in (1, 3))
    assert (one.counts == three.counts).all()
    assert (one.counts != simulate(Rules(), 2_000, seed=8).counts).any()


@pytest.mark.parametrize(("ruleset", "mean"), [("classic", 248.22695), ("yahtzee", 254.2931)])
def test_a_seed_gives_the_games_that_it_gave_in_version_1(ruleset, mean):
    assert simulate(ruleset, 20_000, seed=1).mean == pytest.approx(mean, abs=1e-9)


def test_a_program_that_has_simulated_ends_without_a_word(home):
    script = "from yatzy.solver import simulate; simulate('forced', 10, 1)"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_progress_runs_from_nothing_to_all():
    shares = []
    assert simulate(Rules(), 1, seed=10**30, progress=shares.append).games == 1
    assert shares == [0, 0.25, 0.5, 0.75, 1]


def test_the_figures_of_a_histogram():
    played = Simulation(np.array([0, 0, 1, 0, 3, 2, 0, 1, 0, 1]), seconds=2)
    assert (played.games, played.mean, played.sd, played.games_per_second) == (8, 5, 2, 4)
    assert [played.percentile(share) for share in (0, 0.5, 0.51, 1)] == [2, 4, 5, 9]


@pytest.mark.parametrize(
    ("games", "seed", "reason"), [(0, 1, "from 1 to"), (10**12, 1, "from 1 to"), (5, -1, "seed")]
)
def test_a_senseless_simulation_is_refused(games, seed, reason):
    with pytest.raises(InvalidInput, match=reason):
        simulate(Rules(), games, seed)
