"""A page's script uses only what it is mounted with, and ends with its signal."""

import pytest
from playwright.sync_api import expect

from harness.pages import move, version
from tests.browser.steps import caught_up, sit_at
from tests.servers import ApiTable, eventually

# A host whose answers wait for `host.gate`, and are cut at each line's end and inside each Å or ø.
MOUNT = """async () => {
  const send = fetch;
  const inPieces = () => new TransformStream({
    transform(chunk, out) {
      let start = 0;
      for (const [at, byte] of chunk.entries()) {
        if (byte !== 0x0a && byte < 0x80) continue;
        out.enqueue(chunk.slice(start, at + 1));
        start = at + 1;
      }
      out.enqueue(chunk.slice(start));
    },
  });
  window.fetch = window.EventSource = undefined;
  window.leaving = new AbortController();
  window.requests = [];
  window.navigations = [];
  window.host = {
    signal: leaving.signal,
    async fetch(url, options) {
      requests.push({ url, signal: options.signal });
      const response = await send(url, options);
      await host.gate;
      return new Response(response.body.pipeThrough(inPieces()), response);
    },
    navigate: (...to) => navigations.push(to),
    address: () => new URL(location.href),
    history,
  };
  (await import("/static/table.js")).mount(host);
  document.dispatchEvent(new Event("mounted"));
}"""
STREAMS_ENDED = """requests.filter(({ url }) => url.endsWith("/live"))
    .map(({ signal }) => signal.aborted)"""


@pytest.fixture
def table(page, client):
    """A table whose page is open, with its scripts imported and none mounted."""
    table = sit_at(page, client, ("Åse", "Bjørn"))
    page.route("**/start.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    return table


def test_importing_the_scripts_starts_nothing(page, table):
    asked = []
    page.on("request", lambda request: asked.append(request.resource_type))
    page.add_init_script("""window.listeners = [];
        const listen = EventTarget.prototype.addEventListener;
        EventTarget.prototype.addEventListener = function (...values) {
          listeners.push(...new Error().stack.match(/static.[\\w-]+\\.js/) ?? []);
          listen.apply(this ?? window, values);
        };""")
    page.reload()
    page.evaluate("import('/static/tv.js').then(() => {})")
    assert set(page.evaluate("listeners")) == {"static/early.js"}
    assert "script" in asked
    assert not {"fetch", "eventsource"} & set(asked)


def test_taps_and_the_stream_go_through_the_hosts_fetch_in_chunks_of_any_size(page, table):
    page.evaluate(MOUNT)
    move(page, "#roll")
    table.do("score", box="chance")
    caught_up(page, table)
    expect(page.locator("h1")).to_contain_text("Bjørn")
    assert "\ufffd" not in page.content()
    assert page.evaluate(STREAMS_ENDED) == [False]


def test_a_page_that_is_left_hears_no_tap_and_draws_no_late_answer(page, table):
    page.evaluate(MOUNT)
    before = version(page)
    page.evaluate("() => { host.gate = new Promise((open) => (host.open = open)); }")
    page.clock.install()
    page.evaluate("document.querySelector('#roll').click(); leaving.abort()")
    eventually(lambda: table.state["version"] == before + 1)
    sent = page.evaluate("requests.length")
    page.evaluate("host.open(); dispatchEvent(new Event('online'))")
    page.locator("#roll").dispatch_event("click")
    page.clock.run_for(60_000)
    assert version(page) == before
    assert page.evaluate("requests.length") == sent
    assert page.evaluate(STREAMS_ENDED) == [True]
    assert page.locator("#toast, #connection").all_text_contents() == ["", ""]


def test_the_page_of_a_table_that_is_gone_is_loaded_again(page, table):
    page.evaluate("document.querySelector('#live').dataset.url = '/t/nowhere'")
    page.evaluate(MOUNT)
    page.wait_for_function("() => navigations.length")
    assert page.evaluate("navigations[0]") == []


@pytest.mark.parametrize("script", ["start.js", "page.js"])
def test_a_tap_that_waits_for_a_script_that_fails_loads_the_page_again(page, site, client, script):
    held = []
    page.route(f"**/{script}", lambda route: held.append(route), times=1)
    page.goto(f"{site.local_url}/t/{ApiTable.new(client).id}", wait_until="commit")
    page.click("[data-command*=become_host]")
    with page.expect_navigation():
        held[0].abort()
    move(page, "[data-command*=become_host]")
    expect(page.locator("#roll[data-command]")).to_be_visible()
