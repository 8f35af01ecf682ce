"""The text is drawn in Yatzy's own typefaces, whatever the machine has."""

import subprocess
from contextlib import suppress
from importlib.resources import files

import pytest
from playwright.sync_api import Error

from harness.pages import move, open_lobby
from tests.browser.steps import layout_faults, unfold, wait_for_fonts
from tests.browser.test_readable import PHONE, TABLETS, draw, faults, open_screen, table_at
from tests.programs import POPPLER

OURS = {"Yatzy Text", "Yatzy Headings"}
NAMES = ["Ǩiurrâl Ǯǥǧ", "Máŋgá Ŧuvđa", "Þórður Ǿ", "Łucja Ștefan", "Şükrü Dvořák"]


def typefaces_used(page):
    """The families that Chromium really drew the page's letters from."""
    wait_for_fonts(page)
    unfold(page)
    page.evaluate("document.body.offsetHeight")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    query = {"nodeId": root, "selector": "body :not(svg *)"}
    families = set()
    for node in tools.send("DOM.querySelectorAll", query)["nodeIds"]:
        # A notice may leave the page meanwhile.
        with suppress(Error):
            fonts = tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
            families.update(font["familyName"] for font in fonts)
    tools.detach()
    return families


@pytest.mark.both_hosts
def test_every_letter_of_a_game_is_in_our_typefaces(page, site):
    open_lobby(page, site.local_url, NAMES, "virtual")
    assert typefaces_used(page) == OURS
    move(page, "#start")
    page.click("#to-menu")
    page.wait_for_selector("dialog[open]")
    assert typefaces_used(page) == OURS
    page.goto(f"{site.local_url}/rules")
    assert typefaces_used(page) == OURS


def test_text_shows_while_the_fonts_are_on_their_way(page, site):
    page.route("**/*.woff2", lambda _: None)
    page.goto(site.local_url, wait_until="domcontentloaded")
    page.wait_for_function("document.fonts.status == 'loading' && document.fonts.size")
    assert page.evaluate("[...document.fonts].map((face) => face.display)") == ["swap", "swap"]
    page.unroute_all()


def test_later_pages_have_the_fonts_without_asking(page, site):
    for path in ("", "rules"):
        page.goto(f"{site.local_url}/{path}")
        wait_for_fonts(page)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((one) => one.toJSON())")
    assert [one["transferSize"] for one in fetched if one["name"].endswith(".woff2")] == [0, 0]


@POPPLER.needed
def test_paper_has_our_typefaces(page, site, tmp_path):
    page.goto(f"{site.local_url}/blank-pad")
    wait_for_fonts(page)
    page.pdf(path=tmp_path / "pad.pdf")
    table = subprocess.check_output(["pdffonts", tmp_path / "pad.pdf"], text=True)
    # Chromium embeds a variable font, as the text's is, without its name.
    names = {row.split()[0].rpartition("+")[2] for row in table.splitlines()[2:]}
    assert names - {"[none]"} == {"YatzyHeadings"}


@pytest.fixture
def with_taller_lines(device):
    """A name in another script gets a typeface from the system. These are Noto Sans's lines."""
    page = device(java_script_enabled=False)
    styles = (files("yatzy.web") / "static" / "fonts.css").read_text("utf-8")
    taller = styles.replace("src:", "ascent-override: 107%; descent-override: 29%; src:")
    page.route("**/fonts.css", lambda route: route.fulfill(body=taller, content_type="text/css"))
    return page


@pytest.mark.parametrize("size", [PHONE, *TABLETS], ids=str)
def test_the_round_keeps_clear_of_a_tall_name(with_taller_lines, client, size):
    open_screen(with_taller_lines, client, size)
    draw(with_taller_lines, table_at("one", "six-dice", "late"))
    assert faults(with_taller_lines) == []


def test_the_boxes_grow_with_large_and_tall_text(with_taller_lines, client):
    open_screen(with_taller_lines, client, PHONE)
    draw(with_taller_lines, table_at("six", "classic", "late", "real"), language="en")
    with_taller_lines.evaluate("document.documentElement.style.fontSize = '200%'")
    assert layout_faults(with_taller_lines) == []
