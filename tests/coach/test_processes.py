"""The app's coach on a computer, where its jobs run in processes of their own."""

import asyncio
import math
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from tests.coach.matches import match
from tests.games import loaded
from tests.loops import run_async
from yatzy import Game, Rules, Words, YatzyError, odds
from yatzy.coach import jobs
from yatzy.coach.coaching import Coaching
from yatzy.coach.computer import computer_move, rule_of_thumb_move
from yatzy.coach.hints import hint
from yatzy.coach.wording import status_text
from yatzy.server.runner import ProcessRunner, Worker
from yatzy.solver import Position, table_key

CLASSIC, FORCED, MAXI = map(Rules.parse, ("classic", "forced", "maxi"))
ROLLED = Game.new(CLASSIC, 2).roll(loaded(1, 1, 3, 4, 6))
PATIENCE = 60


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def prepared(coach, rules):
    await until(lambda: coach.prepare(rules).state != "thinking")
    return coach.status(rules)


async def refusal(question):
    with pytest.raises(YatzyError) as raised:
        await question
    return raised.value


def code_of(future):
    error = future.exception(PATIENCE)
    assert isinstance(error, YatzyError)
    return error.code


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def run():
    """Runs a test with a coach and its runner, on an event loop as in the app."""

    async def with_coach(test):
        with closing(ProcessRunner()) as runner, closing(Coaching(runner)) as coach:
            async with asyncio.timeout(PATIENCE):
                await test(coach, runner)

    return lambda test: run_async(with_coach(test))


@pytest.fixture
def nothing_solved(tmp_path, monkeypatch):
    monkeypatch.setenv("YATZY_HOME", str(tmp_path))
    return tmp_path / "value-tables"


@pytest.fixture
def worker():
    worker = Worker("test", queue_limit=2)
    yield worker
    worker.close()


def test_answers_are_those_of_the_library(run):
    async def test(coach, _):
        for rules in (CLASSIC, FORCED):
            assert (await prepared(coach, rules)).state == "ready"
        assert await coach.hint(ROLLED) == hint(ROLLED)
        for level in ("easy", "good", "perfect"):
            assert await coach.computer_move(ROLLED, level, 7) == computer_move(ROLLED, level, 7)
        last_box = Position(frozenset(["yatzy"]), 0)
        job = partial(jobs.hints.position_hint, CLASSIC, last_box, (6, 6, 6, 6, 1), 2, (), 50)
        assert (await coach.ask(CLASSIC, job, is_slow=True)).best.chance == pytest.approx(11 / 36)
        game = match("classic", "good")
        assert (await coach.review(game)).players[0].total == game.players[0].pad.total
        assert coach.worth(FORCED).expected == pytest.approx(122.5585, abs=1e-3)

    run(test)


def test_a_refusal_comes_back_with_its_details(run):
    async def test(coach, _):
        await prepared(coach, CLASSIC)
        impossible = Position(frozenset(["chance"]), 999)
        job = partial(jobs.hints.position_hint, CLASSIC, impossible, (1,) * 5, 2, (), None)
        error = await refusal(coach.ask(CLASSIC, job))
        assert error.code == "impossible_upper"
        assert "Seksere kan ikke give 999" in Words("da").error(error)
        error = await refusal(coach.computer_move(match("classic", "easy"), "perfect", 0))
        assert error.code == "game_over"

    run(test)


def test_unsolvable_rules_have_no_coach_but_a_computer_player(run):
    async def test(coach, _):
        rules = Rules.parse("maxi+locked-dice+rolls=5")
        status = await prepared(coach, rules)
        assert (status.state, status.reason.code) == ("absent", "solve_too_long")
        assert "You can still play" in status_text(status, Words("en"))
        game = Game.new(rules, 1).roll(loaded(1, 2, 2, 4, 5, 5))
        assert await coach.computer_move(game, "perfect", 0) == rule_of_thumb_move(game)
        assert (await refusal(coach.hint(game))).code == "solve_too_long"

    run(test)


def test_a_long_solve_holds_up_neither_a_game_nor_another_solve(run, nothing_solved):
    async def test(coach, runner):
        game = Game.new(MAXI, 1).roll(loaded(1, 2, 2, 4, 5, 5))
        assert await coach.computer_move(game, "perfect", 0) == rule_of_thumb_move(game)
        assert (await refusal(coach.hint(game))).code == "coach_thinking"
        assert (await prepared(coach, FORCED)).state == "ready"
        assert (await coach.hint(Game.new(FORCED, 1).roll(loaded(1, 1, 3, 4, 6)))).aim
        await until(lambda: coach.status(MAXI).progress > 0)
        assert status_text(coach.status(MAXI), Words("da")).startswith("Træneren tænker")
        runner.close()
        assert (await refusal(coach.hint(game))).code == "coach_stopped"

    run(test)


def test_a_job_that_needs_no_value_table_runs_before_the_solve(run, nothing_solved):
    async def test(coach, _):
        job = partial(odds, CLASSIC, (6, 6, 6, 6, 1))
        assert await coach.run(CLASSIC, job) == job()
        assert (await refusal(coach.ask(CLASSIC, job))).code == "coach_thinking"

    run(test)


def test_a_solve_is_stopped_when_its_table_changes_the_rules(run, nothing_solved):
    async def test(coach, _):
        shorter = Rules.parse("maxi+forced")
        coach.follow_table("kitchen", MAXI)
        await until(lambda: coach.status(MAXI).progress > 0)
        coach.follow_table("kitchen", shorter)
        assert (await prepared(coach, shorter)).state == "ready"
        assert [path.stem for path in nothing_solved.glob("*.table")] == [table_key(shorter)]

    run(test)


def test_hints_go_on_after_their_process_is_killed(run):
    async def test(coach, runner):
        await prepared(coach, CLASSIC)
        psutil.Process(await runner.job("hints-5", os.getpid)).kill()
        assert await coach.hint(ROLLED) == hint(ROLLED)

    run(test)


def test_a_value_table_that_was_cleared_away_is_solved_again(run, nothing_solved):
    async def test(coach, _):
        game = match("forced", "easy")
        assert (await prepared(coach, FORCED)).state == "ready"
        (nothing_solved / f"{table_key(FORCED)}.table").unlink()
        assert (await refusal(coach.review(game))).code == "coach_thinking"
        assert (await prepared(coach, FORCED)).state == "ready"
        assert (await coach.review(game)).rules == FORCED

    run(test)


def test_a_worker_starts_late_is_replaced_when_it_dies_and_ignores_ctrl_c(worker):
    assert worker.pid is None
    first = worker.submit(os.getpid).result(PATIENCE)
    if os.name == "posix":
        os.kill(first, signal.SIGINT)
    assert worker.submit(os.getpid).result(PATIENCE) == first != os.getpid()
    psutil.Process(first).kill()
    assert worker.submit(os.getpid).result(PATIENCE) != first
    with pytest.raises(RuntimeError, match="ValueError: math domain"):
        worker.submit(partial(math.sqrt, -1)).result(PATIENCE)
    assert code_of(worker.submit(partial(os._exit, 1))) == "coach_stopped"


def test_a_full_queue_refuses_and_closing_fails_what_waits(worker):
    running = worker.submit(partial(time.sleep, 600))
    eventually(lambda: running.running() and worker.pid)
    waiting, pid = [worker.submit(os.getpid) for _ in range(2)], worker.pid
    assert code_of(worker.submit(os.getpid)) == "coach_busy"
    worker.close()
    assert {code_of(future) for future in (running, *waiting)} == {"coach_stopped"}
    eventually(lambda: is_gone(pid))


def test_a_job_that_is_given_up_stops_and_the_next_one_runs(worker):
    running = worker.submit(partial(time.sleep, 600))
    eventually(lambda: running.running() and worker.pid)
    worker.stop(running)
    assert worker.submit(partial(math.sqrt, 9)).result(PATIENCE) == 3


def test_an_idle_worker_of_low_priority_goes_away():
    worker = Worker("test", queue_limit=1, idle=0.3, low_priority=True)
    if os.name == "posix":
        assert worker.submit(partial(os.nice, 0)).result(PATIENCE) >= 10
    pid = worker.submit(os.getpid).result(PATIENCE)
    eventually(lambda: is_gone(pid))


def test_a_busy_worker_dies_with_its_parent_and_the_parent_never_loads_numpy():
    script = """
import os, pickle, sys, time
from functools import partial
import yatzy.coach.coaching, yatzy.coach.wording
from yatzy.coach import jobs
pickle.dumps(partial(jobs.hints.hint, yatzy.Game.new("classic", 1)))
from yatzy.server.runner import Worker
worker = Worker("test", queue_limit=1)
pid = worker.submit(os.getpid).result()
worker.submit(partial(time.sleep, 600))
time.sleep(0.1)
print(pid, "numpy" in sys.modules, flush=True)
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        try:
            pid, numpy = parent.stdout.readline().split()
        finally:
            parent.kill()
    assert numpy == b"False"
    eventually(lambda: is_gone(int(pid)))
