"""What all the commands share: the language, the streams and the data folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ANSWERS = [["--version"], ["score", "33555"], ["score", "33555", "--json"], ["export"]]


def run_into(output, arguments, *, buffered):
    return subprocess.run(
        [sys.executable, "-m", "yatzy", *arguments],
        stdout=output,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "PYTHONUNBUFFERED": "" if buffered else "1"},
        timeout=60,
    )


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("--lang da --help", "familiens bord"),
        ("--help --lang=da", "familiens bord"),
        ("--lang da --version", "yatzy "),
        ("--lang=da score -- 33555", "Treere"),
    ],
)
def test_lang_may_come_first(yatzy, arguments, text):
    result = yatzy(*arguments.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert text in result.stdout


def test_a_terminal_without_danish_letters_gets_them_spelled_out(cold_yatzy):
    plain = {"PYTHONIOENCODING": "ascii"}
    refusal = cold_yatzy("score", "é🎲", "--lang", "da", env=plain).stderr
    assert refusal.startswith('"e?" er ikke terninger. Skriv oejnene')
    table = cold_yatzy("score", "444422", "--rules", "maxi", "--lang", "da", env=plain).stdout
    assert "Taarn" in table


@pytest.mark.parametrize("arguments", ANSWERS, ids=" ".join)
def test_a_reader_that_has_gone_gets_no_complaint(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = run_into(pipe, arguments, buffered=True)
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize("buffered", [True, False])
def test_output_that_cannot_be_written_is_one_line(buffered):
    with Path(__file__).open("rb") as read_only:
        result = run_into(read_only, ["score", "33555", "--json"], buffered=buffered)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_no_streams_at_all_is_no_crash():
    script = "import sys, yatzy.cli; sys.stdin = sys.stdout = None; yatzy.cli.main()"
    result = subprocess.run([sys.executable, "-c", script, "export"], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_file_as_the_data_folder_is_not_an_empty_history(yatzy, tmp_path):
    backup = tmp_path / "backup.json"
    backup.write_text("earlier")
    result = yatzy("export", "-o", backup, env={"YATZY_HOME": str(backup)})
    assert (result.returncode, backup.read_text()) == (2, "earlier")
    assert "is not a folder" in result.stderr


def test_a_tilde_that_names_nobody_is_part_of_the_folders_name(yatzy):
    result = yatzy("history", "--json", env={"YATZY_HOME": "~nobody-by-this-name/yatzy"})
    assert (result.returncode, result.stderr) == (0, "")
