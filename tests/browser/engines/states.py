"""The tables of `test_readable`, in a browser whose scripts cannot be turned off."""

from itertools import product

from tests.browser.test_readable import FOUR_HOUSE_RULES, NAMES_AND_TOTALS, draw, table_at
from tests.servers import ApiTable

_UNUSED_HEIGHT = """() => {
  const pad = document.querySelector(".scorecard");
  const bottoms = [...pad.children].map((part) => part.getBoundingClientRect().bottom);
  return pad.getBoundingClientRect().bottom - Math.max(...bottoms);
}"""


def open_still_screen(driver, client, size, on_tv=False):
    """The scripts keep the old `#live`, so the server's state is never drawn over ours."""
    driver.resize(*size)
    driver.goto(f"{client.base_url}/t/{ApiTable.new(client).id}?tv={int(on_tv)}")
    driver.evaluate("() => { live.replaceWith(live.cloneNode()) }")


def fills_its_height(driver):
    return driver.evaluate(_UNUSED_HEIGHT) < 20


def tv_faults(driver, client, size, faults):
    """What `faults` finds on a TV before, during and after the fullest games."""
    open_still_screen(driver, client, size, on_tv=True)
    found, least = {}, max(14, size[1] / 46)
    for family, rules, stage in product(["two", "six"], ["classic", "maxi"], ["late", "end"]):
        draw(driver, table_at(family, rules, stage), on_tv=True)
        stage_parts = ".stage > :not(.unseen):not(.confetti):not(:empty)"
        found[family, rules, stage] = faults(driver, least, [*NAMES_AND_TOTALS, stage_parts])
        assert fills_its_height(driver)
    for rules in FOUR_HOUSE_RULES:
        draw(driver, table_at("six", rules, "lobby"), on_tv=True)
        found[rules] = faults(driver, least, [".sheet", ".stage > *"])
    return {state: each for state, each in found.items() if each}
