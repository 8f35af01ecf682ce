"""What the app's coach starts, and in which order."""

import asyncio

import pytest

from tests.loops import run_async
from yatzy import Rules
from yatzy.coach import coaching, jobs
from yatzy.coach.coaching import Coaching

LIVE = Rules.parse("forced")
PREVIEWS = [Rules.parse(f"bonus={bonus}") for bonus in range(12)]


class SlowSolver:
    """A runner whose solves take turns, and each last until the test ends it."""

    def __init__(self):
        self.begun, self.solved = [], set()
        self._turn, self._may_end = asyncio.Lock(), asyncio.Semaphore(0)

    async def job(self, queue, work, progress=None):
        rules = work.args[0]
        if work.func is jobs.load:
            return 200.0 if rules in self.solved else None
        async with self._turn:
            self.begun.append(rules)
            self.progress = progress
            await self._may_end.acquire()
        return self.solved.add(rules)

    async def end_one(self):
        self._may_end.release()
        await settle()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture
def run():
    def in_loop(test):
        solver = SlowSolver()
        run_async(test(Coaching(solver), solver))

    return in_loop


def test_status_starts_nothing(run):
    async def test(coach, solver):
        assert coach.status(LIVE).state == "thinking"
        await settle()
        assert solver.begun == []

    run(test)


def test_a_live_table_goes_before_twelve_previews_which_are_dropped(run):
    async def test(coach, solver):
        for rules in PREVIEWS:
            coach.preview(rules)
            await settle()
        coach.prepare(LIVE)
        await settle()
        await solver.end_one()
        assert coach.status(LIVE).state == "ready"
        assert (solver.begun, solver.solved) == ([PREVIEWS[0], LIVE], {LIVE})

    run(test)


def test_two_previews_that_keep_asking_are_both_solved(run):
    async def test(coach, solver):
        for _ in range(2):
            for rules in PREVIEWS[:2]:
                coach.preview(rules)
                await settle()
            await solver.end_one()
        assert solver.begun == PREVIEWS[:2]
        assert {coach.status(rules).state for rules in PREVIEWS[:2]} == {"ready"}

    run(test)


def test_a_preview_that_nobody_asks_for_stops_unless_a_table_wants_it(run, monkeypatch):
    monkeypatch.setattr(coaching, "ABANDONED_SECONDS", -1)

    async def test(coach, solver):
        coach.preview(PREVIEWS[0])
        await settle()
        solver.progress(0.5)
        coach.preview(LIVE)
        await settle()
        coach.prepare(LIVE)
        solver.progress(0.5)
        await solver.end_one()
        assert (solver.begun, solver.solved) == ([PREVIEWS[0], LIVE], {LIVE})

    run(test)


def test_a_table_that_changes_its_rules_stops_their_solve_unless_another_wants_it(run):
    async def test(coach, solver):
        for table in ("one", "other"):
            coach.follow_table(table, PREVIEWS[0])
        coach.follow_table("one", LIVE)
        await settle()
        assert solver.begun == [PREVIEWS[0]]
        coach.follow_table("other", None)
        await settle()
        await solver.end_one()
        assert solver.solved == {LIVE}

    run(test)


@pytest.mark.parametrize("ruleset", ["upwards", "yahtzee+lower-first", "upper-only+extra-roll"])
def test_the_coach_gets_ready_whichever_boxes_come_last(ruleset):
    rules = Rules.parse(ruleset)
    jobs.solve(rules, False, lambda done: None)
    assert jobs.load(rules) > 0
