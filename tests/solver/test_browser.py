"""What a phone is asked to solve. Pyodide's two modules are stood in for, and no kernel runs."""

import runpy
import sys
from types import SimpleNamespace

import pytest

from yatzy import Words, YatzyError
from yatzy.solver import check_solvable, limits, native


@pytest.fixture
def phone(monkeypatch):
    """Make the solver's host a browser whose `navigator` has these properties."""

    def with_navigator(**navigator):
        js = SimpleNamespace(navigator=SimpleNamespace(**navigator))
        monkeypatch.setitem(sys.modules, "js", js)
        monkeypatch.setitem(sys.modules, "pyodide.ffi", SimpleNamespace(JsException=0, to_js=0))
        browser = SimpleNamespace(**runpy.run_module("yatzy.solver.browser"))
        monkeypatch.setattr(limits, "host", browser)
        return browser

    return with_navigator


def test_both_hosts_have_the_same_names(phone):
    browser = phone()
    assert browser.__all__ == native.__all__
    assert set(browser.__all__) <= set(vars(browser))
    assert dir(browser.Instance) == dir(native.Instance)


@pytest.mark.parametrize("navigator", [{}, {"deviceMemory": 4}, {"deviceMemory": 8}])
def test_an_ordinary_phone_solves_maxi(phone, navigator):
    phone(**navigator)
    assert check_solvable("maxi") is None


def test_an_extra_roll_needs_room_for_two_value_tables(phone):
    phone(deviceMemory=4)
    check_solvable("maxi+rolls=4")
    with pytest.raises(YatzyError, match="this device can spare 500 MB"):
        check_solvable("maxi+extra-roll")


@pytest.mark.parametrize("gigabytes", [0.5, 2])
def test_a_small_phone_solves_six_dice_and_says_why_not_maxi(phone, gigabytes):
    phone(deviceMemory=gigabytes)
    check_solvable("six-dice")
    check_solvable("classic+saving")
    with pytest.raises(YatzyError, match="this device can spare 300 MB") as refusal:
        check_solvable("maxi")
    assert "enheden kan kun undvære 300 MB" in Words("da").error(refusal.value)
