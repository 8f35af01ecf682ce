"""A TV of 2021 shows the table, and a browser too old to play in is told so."""

import shutil
import subprocess
from importlib.resources import files

import pytest

from phone_build.tools import node_modules
from tests.browser.engines.states import tv_faults
from tests.browser.test_occasions import EVENT, NAMES, add_games
from tests.browser.test_readable import reading_faults
from tests.servers import ApiTable, eventually
from yatzy.i18n import Words

STATIC = files("yatzy.web") / "static"
OLDEST = "safari15.4,ios15.4,chrome92,firefox98"
SHOWN = """(css) => [...document.querySelectorAll(css)]
    .filter((each) => each.getClientRects().length).length"""


@pytest.fixture
def tv(old_tv):
    assert old_tv.evaluate("() => navigator.userAgent.match(/Chrome.(..)/)[1]") == "77"
    old_tv.resize(1280, 720)
    yield old_tv
    assert not old_tv.evaluate("() => window.errors")
    old_tv.goto("about:blank")


def test_an_old_tv_is_given_a_table_and_follows_it_to_the_end(tv, site, client):
    table = ApiTable.new(client)
    tv.goto(f"{site.local_url}/tv")
    [code] = tv.texts("#code")
    site.screens.show(code, table.id)
    tv.wait_for("#sound[aria-pressed=true]")
    tv.note_errors()
    # With the sound awake, the moments play it too.
    tv.evaluate("() => document.body.click()")
    site.settings.roller.give(6, 6, 6, 6, 6)
    table.do("roll")
    assert tv.wait_for("body > .cheer") == ["Yatzy!"]
    table.do("score", box="yatzy")
    eventually(lambda: tv.texts("[data-box=yatzy] td") == ["50", ""])
    eventually(lambda: tv.texts("#whose h1") == ["Bos tur"])
    totals = [str(player["total"]) for player in table.play_out()["players"]]
    tv.wait_for("#winners")
    assert tv.texts(".scorecard .total td") == totals
    assert tv.evaluate(SHOWN, "#too-old") == 0


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720)], ids=str)
def test_everything_fits_an_old_tv(tv, client, size):
    assert tv_faults(tv, client, size, reading_faults) == {}


def test_an_old_tv_keeps_up_with_an_event(tv, site, client):
    add_games(client, NAMES[:2])
    tv.goto(f"{site.local_url}{EVENT}/tv")
    add_games(client, NAMES)
    eventually(lambda: tv.evaluate(SHOWN, "#board li .animal") == len(NAMES))
    assert reading_faults(tv, 720 / 46, ["#board li"]) == []
    assert tv.evaluate(SHOWN, "#too-old") == 0


def test_a_browser_too_old_to_play_in_is_told_so_and_has_no_dead_buttons(tv, site, client):
    table = ApiTable.new(client)
    for path, language in (("", "sv"), (f"t/{table.id}", "da")):
        tv.goto(f"{site.local_url}/{path}?lang={language}")
        assert Words(language)("ui.too_old") in tv.evaluate("() => document.body.innerText")
        assert tv.evaluate(SHOWN, "button, input") == 0
    tv.evaluate("() => document.querySelector('#too-old a').click()")
    assert tv.wait_for(".screen .scorecard thead th") == ["Ida", "Bo"]


def rewritten(target, sources, folder):
    """The files as esbuild would write them for these browsers."""
    esbuild = node_modules() / "esbuild" / "bin" / "esbuild"
    options = f"--target={target}", f"--outdir={folder / target}", "--log-level=error"
    subprocess.run([shutil.which("node"), esbuild, *sources, *options], check=True)
    return {file.name: file.read_text("utf-8") for file in (folder / target).iterdir()}


def test_the_oldest_browsers_can_read_the_scripts_as_they_are(tmp_path):
    scripts = [file for file in STATIC.iterdir() if file.name.endswith(".js")]
    assert rewritten(OLDEST, scripts, tmp_path) == rewritten("esnext", scripts, tmp_path)
    # esbuild fails on what it cannot say in ES5, and rewrites the rest.
    check = [STATIC / "too-old.js"]
    assert rewritten("es5", check, tmp_path) == rewritten("es2022", check, tmp_path)
