"""The random evening, with a computer as host."""

import random

import pytest

from harness.pages import move
from tests.browser.random_evening import SEEDS, tap_at_random
from tests.browser.steps import gather, play_on, table_id
from tests.records.samples import read_record
from tests.servers import serving
from yatzy.history.exporting import export

# Every request to the table waits for its turn, and its answer is kept for the test to read.
SLOW_NETWORK = """
const send = window.fetch;
window.network = { held: [], sent: [] };
window.fetch = async (url, options) => {
  if (options?.method !== "POST") return send(url, options);
  await new Promise((release) => network.held.push(release));
  const response = await send(url, options);
  network.sent.push({ command: JSON.parse(options.body), ...(await response.clone().json()) });
  return response;
};
"""


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["real", "virtual"])
def test_no_tap_vanishes_all_screens_agree_and_each_has_a_way_on(device, home, address, mode, seed):
    rng = random.Random(f"{mode} {seed}")
    with serving(home, **address) as site:
        pages = gather(device, site, ["Far", "Ida"], mode)
        move(pages[0], pages[0].locator("#go .roll").first)
        # The evening begins near the end of a game, so that it gets past it.
        play_on(site, pages, 28)
        url, at = pages[0].url, table_id(pages[0])
        # An onlooker, and a second tab that races the host for the same seats.
        pages += [device(), pages[0].context.new_page()]
        for page in pages:
            page.add_init_script(SLOW_NETWORK)
            page.goto(url)
        tap_at_random(pages, rng, lambda: site.tables.get(at), lambda page: page.reload())
        read_record(b"".join(export(site.loader)))
        assert site.loader.damaged() == []
