import locale
import shutil
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yatzy.i18n import LANGUAGES, from_header, from_locale


@pytest.fixture
def no_locale_variables(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.usefixtures("no_locale_variables")
@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "da_DK.UTF-8"}, "da"),
        ({"LANG": "en_DK.UTF-8"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "sv_FI.UTF-8"}, "sv"),
        ({"LANG": "nb_NO.UTF-8"}, "nb"),
        ({"LANG": "nn_NO"}, "nb"),
        ({"LANG": "no_NO.ISO8859-1"}, "nb"),
        ({"LANGUAGE": "da:en"}, "da"),
        ({"LC_ALL": "C", "LANG": "da_DK"}, "en"),
        ({"LC_ALL": "", "LANG": "da_DK"}, "da"),
        ({"LC_MESSAGES": "da_DK", "LANG": "en_GB"}, "da"),
    ],
)
def test_the_terminals_language(monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert from_locale() == language


@pytest.mark.usefixtures("no_locale_variables")
@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("Danish_Denmark.1252", "da"),
        ("Swedish_Finland.1252", "sv"),
        ("Norwegian_Norway.1252", "nb"),
        ("Norwegian Bokmål_Norway.1252", "nb"),
        ("Norwegian-Nynorsk_Norway.1252", "nb"),
    ],
)
def test_windows_sets_no_variables(monkeypatch, name, language):
    monkeypatch.setattr(locale, "setlocale", lambda category: name)
    assert from_locale() == language


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("da-DK,da;q=0.9,en-US;q=0.8,en;q=0.7", "da"),
        ("en-GB,en;q=0.9,da;q=0.8", "en"),
        ("en;q=0.5, DA;q=0.8", "da"),
        ("fi,da;q=0.3", "da"),
        ("da,en", "da"),
        ("sv-FI,fi;q=0.9,en;q=0.8", "sv"),
        ("no,en;q=0.8", "nb"),
        ("nn-NO,en;q=0.8", "nb"),
        ("da;q=0", "en"),
        ("da;q=much", "en"),
        ("dav", "en"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_language(header, language):
    assert from_header(header) == language


@given(st.text() | st.lists(st.sampled_from(["da", "en", "-", ",", ";q=", *"01. "])).map("".join))
def test_any_header_gives_a_language(header):
    assert from_header(header) in LANGUAGES


def test_a_translator_adds_a_folder_and_changes_no_code(tmp_path, cold_yatzy):
    # A process that starts in this folder loads the copy.
    yatzy = cold_yatzy
    package = shutil.copytree(files("yatzy"), tmp_path / "yatzy")
    folder = package / "i18n" / "words" / "xx"
    folder.mkdir()
    (folder / "language.toml").write_text('[language]\nname = "Xish"\nknown_as = "xx yy"\n')
    (folder / "mine.toml").write_text(
        '[box]\nfull_house = "Mökki"\n[typed.verb]\npad = "lehtiö"', "utf-8"
    )
    for scored in (
        yatzy("score", "33555", "--lang", "yy"),
        yatzy("score", "33555", env={"LC_ALL": "", "LANG": "yy_YY.UTF-8"}),
    ):
        assert "Mökki" in scored.stdout
        assert "Two pairs" in scored.stdout
    assert "Mökki" not in yatzy("score", "33555", "--lang", "da").stdout
    played = yatzy("play", "Ida", "--mode", "real", "--lang", "xx", stdin="mokki 23\nlehtio\n")
    assert "Ida scored 23 in Mökki." in played.stdout
    assert "understand" not in played.stdout + played.stderr
    for language in ("xx", "da"):
        assert yatzy("ask", "må fem ens være hus?", "--lang", language).returncode == 0
