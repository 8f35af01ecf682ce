"""Games in the terminal, through a real server."""

import re
import signal
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest
from rich.cells import cell_len

from harness.stored import history_of
from tests.cli.playing import Terminal, flowing
from tests.servers import ApiTable, arrange, serving
from yatzy import Rules, Words
from yatzy.cli.terminal import asking
from yatzy.coach.coaching import Coaching
from yatzy.coach.results import Status
from yatzy.engine import IllegalMove, InvalidInput
from yatzy.engine.events import Rolled

REAL = ("--mode", "real")
ABSENT = Status("absent", reason=IllegalMove("coach_cannot_save"))
CROWD = (
    "Anne-Marie Søndergaard 1",
    "Anne-Marie Søndergaard 2",
    "[red]Bo[/red]",
    "👵 Mormor :smile:",
    "李小龍" * 8,
    "{name} \\",
)


@pytest.fixture
def terminal(site, monkeypatch):
    """The coach is absent, so that no test but its own waits for a solve."""
    monkeypatch.setattr(Coaching, "prepare", lambda *_: ABSENT)
    return Terminal(site, monkeypatch)


def rolls(table):
    return [event.dice for event in table.game.events if isinstance(event, Rolled)]


def box_by_box(rules, words):
    return (line for box in rules.boxes for line in ("", words.box(box), "ja"))


@pytest.mark.parametrize(
    ("base", "language"), [("yahtzee", "en"), ("six-dice", "nb"), ("maxi", "sv")]
)
def test_a_whole_game_alone(terminal, base, language):
    words = Words(language)
    lines = box_by_box(Rules.parse(base), words)
    shown = terminal.play("Ida", "--rules", base, "--lang", language, lines=lines)
    total = terminal.table.game.players[0].pad.total
    assert terminal.table.status == "finished"
    assert words("result.alone", name="Ida", points=total) in shown
    assert "--resume" not in shown


def test_every_turn_of_a_computer_is_told(terminal):
    arguments = ("Ida", "--computer", "god", "--first", "god", "--lang", "da")
    shown = terminal.play(*arguments, lines=box_by_box(Rules.parse("classic"), Words("da")))
    assert len(re.findall(r"^Profbot slår [1-6]", shown, re.MULTILINE)) == 15
    assert len(re.findall(r"^Profbot (skrev|stregede)", shown, re.MULTILINE)) == 15
    assert (
        shown.count("  beholder ") + shown.count("  slår alle om")
        == len(rolls(terminal.table)) - 30
    )
    assert "Profbot vinder!" in shown


def test_a_turn_shows_dice_previews_and_pace(terminal):
    terminal.dice.give(5, 1, 5, 2, 3, 5, 2, 3, 5, 6)
    shown = terminal.play("Ida", lines=["", "55", "+5", "fives"])
    assert rolls(terminal.table) == [(5, 1, 5, 2, 3), (5, 5, 5, 2, 3), (5, 5, 5, 5, 6)]
    assert "║ ●   ● ║ │ ●   ● │ ║ ●   ● ║ │ ●     │ │ ●     │" in shown
    for text in ("5 kept 5 5 kept 2 3", "Four of a kind +20", "1 roll left", "Round 2 of 15"):
        assert text in flowing(shown)
    assert "Bonus: 20 of 63 (5 ahead for the bonus)" in shown


def test_named_dice_are_rolled_and_the_rest_stay(terminal):
    terminal.dice.give(1, 2, 3, 3, 6, 4, 5, 6, 1)
    terminal.play("Ida", lines=["", "roll 6 3", "roll"])
    assert rolls(terminal.table)[1:] == [(1, 2, 3, 4, 5), (1, 2, 3, 6, 1)]


def test_typos_and_stray_enters_cost_nothing(terminal):
    terminal.dice.give(1, 1, 3, 4, 6)
    typos = ["", "chanse", "55", "77", "11346", "roll 5", "t", "\x1b[2J", "chance 30", "correct"]
    shown = terminal.play("Ida", lines=["chance", "", *typos, "undo", "hint", "rematch"])
    assert terminal.table.game.events == (Rolled(0, (1, 1, 3, 4, 6)),)
    for text in ("Roll the dice first", "Did you mean Chance?", "cannot keep 5 5", "--hints NAME"):
        assert text in flowing(shown)
    assert "\x1b" not in shown


def test_striking_asks_first_and_can_be_undone(terminal):
    terminal.dice.give(1, 1, 3, 4, 6)
    lines = ["", "yatzy", "", "yatzy", "no", "strike chance", "yes", "undo", "ones"]
    shown = terminal.play("Ida", lines=lines)
    assert shown.count("Strike Yatzy?") == shown.count("Nothing has changed.") == 2
    assert "Ida’s 0 in Chance was taken back." in shown
    assert terminal.boxes() == {"ones": 2}


def test_house_rules_are_shown_first_and_named_where_they_bite(terminal):
    terminal.dice.give(6, 6, 1, 2, 3, 6, 6, 6)
    rules = ("--rules", "locked-dice+five-as-house")
    shown = flowing(terminal.play("Ida", *rules, lines=["", "66", "0", "house", "pad"]))
    assert shown.index("A die that has been kept stays") < shown.index("Round 1")
    for text in ("6 locked 6 locked 6 6 6", "House rule “Locked dice”", "Full house *30"):
        assert text in shown
    assert "scored 30 in Full house. House rule: Five alike as a full house" in shown


def test_in_forced_order_enter_writes_the_last_roll(terminal):
    terminal.dice.give(2, 2, 2, 2, 2, 1, 1, 1, 3, 4)
    shown = terminal.play("Ida", "--rules", "forced+rolls=2", lines=["", "yatzy", "0", ""])
    assert "House rule “Forced order”: you must use Ones now." in shown
    assert terminal.boxes() == {"ones": 3}


def test_the_roll_off_is_told_and_decides(terminal):
    terminal.dice.give(6, 2, 6, 1, 4)
    shown = terminal.play("Ida", "Bo", "Mor")
    assert "Ida 6, Bo 2, Mor 6\nA tie, so once more: Ida 1, Mor 4\nMor rolled highest" in shown
    assert terminal.table.game.order == (2, 0, 1)


def test_with_real_dice_the_table_says_who_rolled_highest(terminal):
    shown = terminal.play("Ida", "Bo", *REAL, lines=["Far", "bo"], is_terminal=True)
    assert "Type Ida or Bo." in shown
    assert terminal.table.game.order == (1, 0)


def test_house_rules_must_be_agreed(terminal):
    arguments = ("Ida", "Bo", "--rules", "forced")
    with pytest.raises(InvalidInput, match="will not begin"):
        terminal.play(*arguments, lines=["no"], is_terminal=True)
    assert history_of(terminal.site).unfinished() == []
    assert "Round 1" in terminal.play(*arguments, lines=[""], is_terminal=True)


def test_real_dice_take_points_or_dice(terminal):
    lines = ["hus 23", "chance 6 6 5 4 1", "33355", "3 ens", "lille", "par", "7", "12", "roll"]
    shown = terminal.play("Ida", *REAL, "--rules", "floor=counts", lines=lines)
    assert list(terminal.boxes().values()) == [23, 22, 9, 15, 12]
    assert "One pair cannot score 7." in shown
    assert "Remember: A die on the floor counts" in shown


def test_a_further_yahtzee_with_real_dice_is_a_joker(terminal):
    lines = ["yahtzee", "44444", "chance", ""]
    shown = terminal.play("Ida", *REAL, "--rules", "yahtzee", lines=lines)
    assert "Fours +20 +100" in flowing(shown)
    assert "must go in Fours" in shown
    assert terminal.table.game.players[0].pad.total == 170


def test_an_earlier_entry_is_corrected_or_moved(terminal):
    entries = ["hus 23", "hus 44555", "enere 3", "toere 4"]
    corrections = ["ret ida hus 24", "ret", "Bo", "yatzy", "hus", "chance", "ret ida enere", ""]
    shown = terminal.play("Ida", "Bo", *REAL, lines=entries + corrections)
    assert terminal.boxes(0) == {"full_house": 24, "ones": 3}
    assert terminal.boxes(1) == {"chance": 23, "twos": 4}
    assert "Corrected for Bo: 23 in Full house is now 23 in Chance." in shown


def test_players_join_leave_and_come_back(terminal):
    lines = ["ones 1", "ones 2", "join Far", "twos 2", "leave bo", "ones 3", "join Bo"]
    shown = terminal.play("Ida", "Bo", *REAL, lines=[*lines, "computer let", "twos 4"])
    assert terminal.table.names == ("Ida", "Bo", "Far", "Juniorbot")
    assert terminal.boxes(2) == {"ones": 3, "twos": 4}
    for text in ("Far’s turn · Round 1 of 15 · catching up", "Bo has left.", "Bo is back."):
        assert text in shown


def test_a_shared_win_and_a_rematch(terminal):
    lines = [*["12345", "", "yes"] * 30, "rematch"]
    shown = terminal.play("Ida", "Bo", *REAL, "--rules", "forced", lines=lines)
    assert "1. Ida 45 points 1. Bo 45 points Ida and Bo share the win!" in flowing(shown)
    assert (terminal.table.status, terminal.boxes()) == ("playing", {})


def test_the_referee_rules_by_tonights_rules(terminal):
    question = "Can five alike be a full house?"
    shown = terminal.play("Ida", "--rules", "five-as-house", lines=[question])
    assert re.search(r"The referee: Yes\.", shown)


@pytest.mark.parametrize(
    ("language", "mode"), [("da", "virtual"), ("en", "real"), ("nb", "real"), ("sv", "virtual")]
)
def test_help_fits_on_a_screen(terminal, language, mode):
    shown = terminal.play("Ida", "--mode", mode, "--lang", language, lines=["?"])
    help_lines = shown.partition("Ida> ?\n")[2].partition("Ida> ")[0].splitlines()
    assert 12 < len(help_lines) < 24
    assert Words(language)("play.help.undo") in shown


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "ascii"])
def test_six_long_names_and_twenty_boxes_fit_any_terminal(terminal, encoding):
    lines = ["", "6", "help", "chance", f"leave {CROWD[1]}", "pad"]
    terminal.dice.give(6, 6, 6, 6, 6, 6)
    arguments = (*CROWD, "--rules", "maxi", "--first", "[red]", "--lang", "da")
    shown = terminal.play(*arguments, lines=lines, encoding=encoding)
    assert max(map(cell_len, shown.splitlines())) <= 80
    assert "[red]Bo[/red] skrev" in shown
    assert ":smile:" in shown
    assert re.search(r"To gange tre ens([ |]+\.){6}\n", shown)
    assert ("Taarn" if encoding == "ascii" else "Tårn") in shown


def test_the_pad_has_colours_unless_they_are_turned_off(terminal, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    colour = r"\x1b\[(\d+;)*3\dm +23"
    assert re.search(colour, terminal.play("Ida", *REAL, lines=["hus 23"]))
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(r"\x1b\[(\d+;)*[39]\dm", terminal.play("--resume"))


def test_a_game_resumes_by_id_link_names_or_as_the_latest(terminal):
    terminal.dice.give(1, 2, 3, 4, 6)
    shown = terminal.play("Ida", "Bo", "--first", "Ida", lines=[""])
    old = terminal.table.id
    assert shown.endswith(f"yatzy play --resume {old}\n")
    terminal.play("Far")
    assert "Far’s turn" in terminal.play("--resume")
    for which in ([old], [old[:6]], [f"http://127.0.0.1:8374/t/{old}"], ["bo", "IDA"]):
        assert "1 2 3 4 6" in flowing(terminal.play("--resume", *which, lines=["quit"]))
    assert f"--resume {old}" in terminal.play("bo", "ida").partition("Round 1")[0]


def test_the_terminal_and_another_device_share_a_game(terminal, client):
    other = ApiTable.new(client, mode="real")
    other.do("score", box="chance", points=20)
    lines = [lambda: other.do("score", box="ones", points=3), "twos 4", "sixes 18"]
    shown = terminal.play("--resume", lines=lines)
    assert Words("en")("error.stale_version") in flowing(shown)
    assert "Bo scored 3 in Ones." in shown
    boxes = [player["boxes"] for player in other.state["players"]]
    assert boxes == [{"chance": 20, "sixes": 18}, {"ones": 3}]


def test_the_game_goes_on_when_the_server_stops(home, monkeypatch):
    with ExitStack() as stack:
        terminal = Terminal(stack.enter_context(serving(home)), monkeypatch)
        shown = terminal.play("Ida", *REAL, lines=["ones 3", stack.close, "twos 6"])
    assert "Total: 9" in shown


@pytest.mark.parametrize(
    ("status", "said"),
    [(ABSENT, "cannot save its calculations"), (Status("thinking", 0.4), "thinking… 40%")],
)
def test_a_hint_says_why_the_coach_has_none(terminal, monkeypatch, status, said):
    monkeypatch.setattr(Coaching, "prepare", lambda *_: status)
    monkeypatch.setattr(asking, "COACH_PATIENCE_SECONDS", 0)
    assert said in terminal.play("Ida", "--hints", "all", lines=["", "hint"])
    assert terminal.table.seats[0].who.hints_used == 0


def test_the_coach_gives_hints_with_either_kind_of_dice(site, monkeypatch):
    monkeypatch.setattr(asking, "COACH_PATIENCE_SECONDS", 300)
    terminal = Terminal(site, monkeypatch)
    terminal.dice.give(1, 1, 3, 4, 6)
    arguments = ("Ida", "--hints", "Ida", "--rules", "forced+locked-dice")
    assert "The coach: Keep the two ones\n" in terminal.play(*arguments, lines=["", "hint"])
    assert terminal.table.seats[0].who.hints_used == 1
    shown = terminal.play(*arguments, *REAL, lines=["hint", "11346", "one", "1", "5", "6"])
    assert "The coach: Keep the two ones and the six\n" in shown


BAD_ARGUMENTS = [
    ([], "names_needed"),
    (["Ida", "ida"], "name_repeated"),
    ([*CROWD, "--computer", "easy"], "too_many_players"),
    (["Ida", "--computer", "hard"], "which_level"),
    (["Ida", "--hints", "Bo"], "which_player"),
    (["Ida", "--first", "Bo"], "which_player"),
    (["Ida", "--rules", "floor=redo"], "rule_needs_real_dice"),
    (["--resume"], "nothing_to_resume"),
    (["--resume", "Ida"], "no_such_unfinished"),
    (["--resume", "--rules", "maxi"], "resume_alone"),
]


def test_bad_arguments_start_nothing(terminal):
    for arguments, code in BAD_ARGUMENTS:
        with pytest.raises(InvalidInput) as refused:
            terminal.play(*arguments)
        assert refused.value.code == code
    assert terminal.table is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_and_the_end_of_input_both_save(yatzy):
    command = [sys.executable, "-m", "yatzy", "play", "Ida", *REAL]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes, encoding="utf-8") as game:
        print("hus 23", file=game.stdin, flush=True)
        assert any("Round 2" in line for line in game.stdout)
        game.send_signal(signal.SIGINT)
        assert "yatzy play --resume" in game.stdout.read()
        assert (game.wait(), game.stderr.read()) == (130, "")
    resumed = yatzy("play", "--resume", stdin="\ufeffchance 20\r\n")
    assert (resumed.returncode, resumed.stderr) == (0, "")
    assert "Total: 43" in resumed.stdout


def test_hidden_totals_hide_the_sum_in_a_game_without_lower_boxes(terminal, site, client):
    table = ApiTable.new(client, mode="real", rules="upper-only")
    for box, points in (("sixes", 24), ("ones", 1), ("fives", 15), ("twos", 2)):
        table.do("score", box=box, points=points)
    arrange(site.tables, table.id, lambda now: replace(now, hides_totals=True))
    shown = flowing(terminal.play("--resume", "--lang", "en", lines=["pad"]))
    assert "Sum ? ? Bonus ? " in shown
    assert "? of 63" in shown
    assert not re.search(r"\b39\b", shown)


def test_totals_that_the_host_has_hidden_stay_hidden(terminal, site, client):
    table = ApiTable.new(client, mode="real")
    for box, points in (("chance", 29), ("ones", 1), ("yatzy", 50)):
        table.do("score", box=box, points=points)
    arrange(site.tables, table.id, lambda now: replace(now, hides_totals=True))
    shown = terminal.play(
        "--resume", "--lang", "en", lines=["pad", "ask who is winning?", "ones 0"]
    )
    assert "The totals are hidden" in shown
    assert "Total ? ?" in flowing(shown)
    assert "Total: ?" in shown
    assert not re.search(r"\b79\b", shown)
    for page in ("", "/delete"):
        assert ">79<" not in client.get(f"/history/games/{table.state['game']}{page}").text


def test_dice_typed_for_a_player_who_is_removed_are_not_the_next_players(terminal):
    lines = ["66666", "remove Ida", "yatzy 0", "y"]
    shown = terminal.play("Ida", "Bo", *REAL, "--lang", "en", lines=lines)
    assert "+50" not in shown.partition("remove Ida")[2]
