import json

import pytest

from tests.engine import oracle


def lines(output):
    return [" ".join(line.split()) for line in output.splitlines()]


@pytest.mark.parametrize(
    ("typed", "base"), [("3 3 5 5 5", "classic"), ("33555", "yahtzee"), ("3,3,5,5,5,5", "maxi")]
)
def test_json_has_every_box_in_pad_order(yatzy, typed, base):
    answer = json.loads(yatzy("score", *typed.split(), "--rules", base, "--json").stdout)
    dice = [int(char) for char in typed if char.isdigit()]
    expected = [(box, oracle.score(base, [], box, dice)) for box in oracle.PADS[base]]
    assert list(answer["scores"].items()) == expected


def test_the_table_follows_the_locale_and_names_the_house_rule(yatzy):
    result = yatzy("score", "44444", "--rules", "five-as-house", env={"LC_ALL": "da_DK.UTF-8"})
    assert (result.returncode, result.stderr) == (0, "")
    table = lines(result.stdout)
    assert {"Firere 20", "To par 0", "Yatzy 50"} <= set(table)
    (noted,) = [line for line in table if "Husregel" in line]
    assert noted.startswith("Hus 20 Husregel: ")


def test_lang_beats_the_locale_even_before_the_command(yatzy):
    result = yatzy("--lang", "en", "score", "44426", env={"LC_ALL": "da_DK.UTF-8"})
    assert "three of a kind 12" in lines(result.stdout.lower())


@pytest.mark.parametrize(
    ("arguments", "language", "text"),
    [
        (["1234"], "da", "Der skal bruges 5 terninger, ikke 4."),
        (["1234"], "en", "That takes 5 dice, not 4."),
        (["12\x1b[2J\n7"], "da", "er ikke terninger"),
        (["12345", "--rules", "forsed"], "en", "Did you mean forced?"),
        (["12345", "--fast"], "da", "ikke noget, der hedder »--fast«"),
        (["12345", "--fast"], "en", "--fast"),
        ([], "da", "Der mangler DICE."),
        (["12345", "--fast"], "sv_FI", "inget som heter ”--fast”"),
        (["1234"], "no", "5 terninger"),
        (["12345"], "fi", "Choose da, en, nb or sv."),
    ],
)
def test_bad_input_is_one_line_in_the_users_language(yatzy, arguments, language, text):
    result = yatzy("score", *arguments, "--lang", language)
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert text in line
    assert line.isprintable()
