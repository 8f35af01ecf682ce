import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from yatzy import InvalidInput, Rules, Words
from yatzy.cli import output
from yatzy.cli.commands.solver import app, read_boxes


def run(command):
    """The output of a command that succeeds, without the time it takes to start Python."""
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_solve_gives_the_mean_and_says_whether_it_was_cached():
    fresh = json.loads(run("solve --rules forced --fresh --threads 1 --json"))
    assert (fresh["expected"], fresh["cached"]) == (pytest.approx(122.5585, abs=1e-3), False)
    assert fresh["seconds"] > 0
    assert json.loads(run("solve --rules forced --json"))["cached"]
    assert "i gennemsnit 122,559 point" in run("solve --rules forced --lang da")


@pytest.mark.parametrize(
    ("lang", "best"), [("da", "Behold de fire seksere"), ("en", "Keep the four sixes")]
)
def test_the_coach_keeps_four_sixes_for_yatzy_in_either_language(lang, best):
    lines = run(f"advise 6 6 6 6 1 --rolls-left 2 --open yatzy --lang {lang}").splitlines()
    assert lines[1].startswith(f"{best} ")


def test_advice_as_json_from_the_real_command(yatzy):
    result = yatzy("advise", "66661", "--rolls-left", 2, "--open", "yatzy", "--json")
    advice = json.loads(result.stdout)
    assert advice["value"] == pytest.approx(50 * 11 / 36)
    assert advice["options"][0] == {"keep": [6, 6, 6, 6], "value": advice["value"]}
    assert {"box": "yatzy", "value": 0} in advice["options"]
    assert "chance" not in advice


def test_a_box_is_worded_with_its_points_and_a_strike_as_a_strike():
    shown = run("advise 53613 --rolls-left 0 --open small_straight,chance --lang da")
    assert "Streg Lille straight" in shown
    assert "Skriv 18 i Chance" in shown


def test_the_options_that_are_left_out_are_counted():
    assert "38 more options" in run("advise 12346 --rolls-left 1")
    assert len(run("advise 12346 --rolls-left 1 --all").splitlines()) == 1 + 46


def test_a_target_adds_chances():
    command = "advise 66665 --rolls-left 1 --open chance --target 30"
    advice = json.loads(run(f"{command} --json"))
    assert advice["chance"] == advice["options"][0]["chance"] == pytest.approx(1 / 6)
    assert "16,67\xa0%" in run(f"{command} --lang da")


def test_locked_dice_and_the_yahtzee_box_reach_the_coach():
    locked = run("advise 66661 --rolls-left 1 --open yatzy --rules locked-dice --locked 1 --json")
    assert json.loads(locked)["value"] == pytest.approx(50 / 6**4)
    joker = run("advise 22222 --rolls-left 0 --open chance --rules yahtzee --yahtzee-box 50 --json")
    assert json.loads(joker)["value"] == 110


def test_saved_rolls_count_and_need_no_caveat_with_five_dice():
    advice = run("advise 12346 --rolls-left 2 --open ones,yatzy --rules classic+saving")
    assert advice.splitlines()[1].split("  ")[0] == "Score 1 in Ones, and save 2 rolls"
    assert "estimate" not in advice
    assert "Perfect play averages 280.411" in run("solve --rules classic+saving")
    assert json.loads(run("simulate --games 10 --rules saving --json"))["approximate"] is False


def test_simulate_repeats_itself_and_draws_a_histogram():
    first, second = (
        json.loads(run(f"simulate --games 3000 --seed 4 --json --threads {n}")) for n in "12"
    )
    assert first.pop("games_per_second") > 0 < second.pop("games_per_second")
    assert first == second
    assert sum(first["histogram"].values()) == 3000
    assert (first["mean"], first["sd"]) == pytest.approx((248.4, 38.5), abs=2.5)
    bars = [line for line in run("simulate --games 3000 --seed 4").splitlines() if "%" in line]
    assert sum(float(bar.split()[1].rstrip("%")) for bar in bars) == pytest.approx(100, abs=0.6)
    assert max(bar.count("█") for bar in bars) == 40


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("advise 12345 --rolls-left 1 --open ones,threes,fives --upper 7", "cannot make 7"),
        ("solve --rules maxi+locked-dice+rolls=5 --lang da", "Træneren er ikke med"),
        ("simulate --games 0", "from 1 to 1,000,000,000"),
    ],
)
def test_a_refusal_is_one_line(yatzy, command, reason):
    result = yatzy(*command.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert reason in result.stderr


def test_boxes_go_by_id_or_by_name():
    boxes = read_boxes("Hus, ONES,to par,small-straight,", Rules())
    assert boxes == ["full_house", "ones", "two_pairs", "small_straight"]
    assert read_boxes("1'ere,2 par,Fuldt hus", Rules()) == ["ones", "two_pairs", "full_house"]


@given(st.lists(st.sampled_from(Rules().box_ids) | st.text(max_size=8)).map(",".join))
def test_any_list_of_boxes_is_read_or_refused(text):
    try:
        boxes = read_boxes(text, Rules())
    except InvalidInput as error:
        boxes = filter(None, [error.details["nearest"]])
    assert set(boxes) <= set(Rules().box_ids)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_a_bar_only_when_there_is_work(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setenv("TERM", "xterm")
    with output.showing_progress(Words("da"), "cli.solve.working"):
        pass
    assert sys.stderr.getvalue() == ""
    with output.showing_progress(Words("da"), "cli.solve.working") as show:
        show(0.5)
    assert "Regner reglerne igennem" in sys.stderr.getvalue()
    assert "50%" in sys.stderr.getvalue()


def test_a_log_gets_a_line_now_and_then(monkeypatch, capsys):
    clock = iter([0, 1, 11, 11, 12])
    monkeypatch.setattr(output, "monotonic", lambda: next(clock))
    with output.showing_progress(Words("en"), "cli.solve.working") as show:
        for share in (0.1, 0.5, 0.6):
            show(share)
    assert capsys.readouterr().err == "Solving the rules 50%\n"


def test_simulate_plays_as_the_chosen_player():
    easy, good = (
        json.loads(run(f"simulate --player {level} --games 20 --json"))
        for level in ("easy", "good")
    )
    assert easy.keys() == json.loads(run("simulate --games 20 --json")).keys()
    assert (good["player"], sum(good["histogram"].values())) == ("good", 20)
    assert easy["mean"] < good["mean"] < good["expected"]
    assert "Computer (let), 2 spil" in run("simulate --player easy --games 2 --lang da")
