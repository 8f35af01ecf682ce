"""Every screen fits, can be tapped, and passes axe-core."""

import gzip
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.browser.steps import axe_faults, caught_up, layout_faults, move, open_lobby, sit_at
from yatzy import Rules

SIX = ["Ida", "Mormor", "Onkel Christoffer", "Søren", "Anne-Sofie Vestergaard", "🎲 Maja"]
LOOKS = {
    "narrow-light-danish": {"viewport": {"width": 320, "height": 568}},
    "wide-dark-english": {
        "viewport": {"width": 1280, "height": 720},
        "color_scheme": "dark",
        "locale": "en-GB",
    },
}


def fill(table, rounds):
    """Each player's highest score, box by box."""
    state = table.state
    rules = Rules.parse(state["rules"])
    for box in rules.box_ids[rounds]:
        for _ in state["players"]:
            points = rules.possible_points(box)[-1]
            state = table.do("score", box=box, points=points, version=state["version"])


def check(page):
    assert layout_faults(page) + axe_faults(page) == []


@pytest.mark.parametrize("look", LOOKS)
def test_pages(device, site, look):
    page = device(**LOOKS[look])
    for path in ("", "house-rules", "sheet?rules=maxi+forced", "rules", "referee?q=23332", "gone"):
        page.goto(f"{site.local_url}/{path}")
        page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        check(page)
    open_lobby(page, site.local_url, SIX, "virtual")
    check(page)
    move(page, "#start")
    assert layout_faults(page) == []
    move(page, "#roll")
    move(page, "#die-1")
    check(page)


@pytest.mark.parametrize("look", LOOKS)
def test_six_players_from_start_to_result(device, client, look):
    page = device(**LOOKS[look])
    table = sit_at(page, client, SIX, mode="real")
    fill(table, slice(8))
    caught_up(page, table)
    for opener in ("#box-chance", "#to-dice", "#to-correct", "#box-ones", "#to-menu"):
        page.click(opener)
        page.wait_for_selector("dialog[open]")
        check(page)
        page.keyboard.press("Escape")
    page.keyboard.press("p")
    expect(page.locator(".pad")).to_be_visible()
    check(page)
    fill(table, slice(8, None))
    caught_up(page, table)
    check(page)


@pytest.mark.parametrize("locale", ["da", "en"])
@pytest.mark.parametrize("ruleset", ["classic", "maxi"])
def test_dice_roll_button_and_every_box_fit_a_phone(device, client, ruleset, locale):
    page = device(locale=locale)
    table = sit_at(page, client, SIX, rules=ruleset)
    table.do("roll")
    table.do("strike", box="three_of_a_kind")
    table.do("roll")
    caught_up(page, table)
    assert page.evaluate("document.documentElement.scrollHeight") == 664
    expect(page.locator("#boxes .box .picture")).to_have_count(len(Rules.parse(ruleset).boxes))
    assert layout_faults(page) == []


def test_text_at_twice_the_size_clips_nothing(page, client):
    table = sit_at(page, client, SIX, mode="real")
    fill(table, slice(14))
    caught_up(page, table)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert layout_faults(page) == []
    page.click("#to-pad")
    assert layout_faults(page) == []
    expect(page.locator(".pad th", has_text="Enere")).to_be_in_viewport()


def test_all_script_and_style_is_under_50_kb_gzipped():
    static = list((files("yatzy.web") / "static").iterdir())
    assert any(file.name == "table.js" for file in static)
    assert sum(len(gzip.compress(file.read_bytes())) for file in static) < 50_000
