import subprocess
import sys
from importlib import import_module
from inspect import iscoroutinefunction

from yatzy.web.app import API_MODULES, PAGE_MODULES


def test_a_computer_player_hints_a_review_and_an_import_need_only_one_thread(home):
    command = [sys.executable, "-m", "tests.phone.one_thread"]
    evening = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (evening.returncode, evening.stderr) == (0, "")


def test_fastapi_has_no_reason_to_start_a_thread_for_any_route():
    def calls(dependant):
        yield dependant.call
        for each in dependant.dependencies:
            yield from calls(each)

    routers = [import_module(f"yatzy.web.{name}").router for name in (*API_MODULES, *PAGE_MODULES)]
    found = {
        call for router in routers for route in router.routes for call in calls(route.dependant)
    }
    plain = [c for c in found if not (iscoroutinefunction(c) or iscoroutinefunction(c.__call__))]
    assert len(found) > 80
    assert plain == []
