"""A guest and a host that send what they should not. Each is the real page, tampered with."""

import json

from playwright.sync_api import expect

from harness.pages import move
from harness.peers import open_to_guests, sit_down
from harness.phone import SCREEN, Phone
from tests.browser.steps import table_id
from tests.isolation import with_the_app_in_isolation
from tests.programs import RELAY

# `raw(text)` sends on the page's own line, and gives the answer, or null if the line was closed.
RAW_LINE = """
const { send } = RTCDataChannel.prototype;
RTCDataChannel.prototype.send = function (bytes) {
  window.channel = this;
  send.call(this, bytes);
};
window.raw = async (text) => {
  while (window.channel?.readyState !== "open") await new Promise((go) => setTimeout(go, 20));
  const [line, bytes] = [channel, new TextEncoder().encode(text)];
  let heard = "";
  return new Promise((resolve) => {
    line.addEventListener("close", () => resolve(null));
    line.addEventListener("message", ({ data }) => {
      heard += new TextDecoder().decode(data);
      if (heard.includes('{"id":9000}')) resolve(heard);
    });
    for (let at = 0; at < bytes.length; at += 16000) send.call(line, bytes.slice(at, at + 16000));
  });
};
"""

RUN = "window.ran = true"
HARM = f"""
<script>{RUN}</script><script type="module" src="shell.js"></script>
<img src="x" onerror="{RUN}">
<svg onload="{RUN}"><a xlink:href="./"><text y="20">own</text></a></svg>
<details open ontoggle="{RUN}"></details><button onclick="{RUN}">button</button>
<iframe src="./"></iframe><iframe srcdoc="<script src=shell.js></script>"></iframe>
<object data="./"></object><embed src="./"><base href="/elsewhere/">
<meta http-equiv="refresh" content="0; url=./#/history"><link rel="prefetch" href="release.json">
<a href="javascript:{RUN}">script</a><a href="./#/history/export" target="_blank">export</a>
<a href="SITE#/shared/a/../../history" target="_blank">history</a>
<a href="//127.0.0.1:1/" target="_blank">away</a><a href="/t/../yatzy/" target="_blank">up</a>
<a href="/#/history">root</a><svg><a href="/t/svg"><text y="20">svg</text></a></svg>
<form id="lineup" data-given data-refresh="/t/names"><input name="name"><input name="name"></form>
<a href="/t/file" target="_blank">file</a>
<form action="./" method="dialog"><button>form</button></form>
<select data-swaps="slot"><option>a</option></select><div id="slot"></div>
<template id="slot-a"><meta http-equiv="refresh" content="0; url=./"><iframe></iframe></template>
"""

# In place of the app, for guests alone: the harm comes in the page, in the stream and in a panel.
ROGUE_APP = """
from starlette.responses import HTMLResponse, Response

real = bridge.app._app
page = f'''<script data-mount src="/static/table.js"></script><body onclick="{run}">
<p id="toast"></p><p id="connection"></p><div id="live" data-url="/t/1" data-version="1"></div>
<dialog id="panel"></dialog><a id="to-panel" href="/t/panel" data-panel>panel</a>{harm}'''

asked = []

async def rogue(scope, receive, send):
    asked.append(scope["query_string"].decode())
    if scope["path"].endswith("/live"):
        state = json.dumps({"version": 2, "html": f'<p id="streamed">a</p>{harm}'})
        answer = Response(f"data: {state}\\n\\n")
    elif scope["path"] == "/t/file":
        answer = Response("a", headers={"content-disposition": 'attachment; filename="a.html"'})
    elif scope["path"] == "/t/panel":
        answer = HTMLResponse(f'<h2 id="panel-title">a</h2>{harm}')
    else:
        answer = HTMLResponse(page)
    await answer(scope, receive, send)

bridge.app._for_guest = lambda *_: rogue
"""

# The impostor's own key then seems to belong to a link that it has been given.
POSE_AS = """(secret) => {
  const digest = crypto.subtle.digest.bind(crypto.subtle);
  const theirs = new Uint8Array(secret.match(/../g).map((byte) => parseInt(byte, 16))).buffer;
  crypto.subtle.digest = async (kind, bytes) =>
    /^[0-9a-f]{64}$/.test(new TextDecoder().decode(bytes)) ? theirs : digest(kind, bytes);
}"""


def asking(url, method="GET", number=9000, **more):
    return json.dumps({"id": number, "request": {"url": url, "method": method, **more}}) + "\n"


@RELAY.needed
@with_the_app_in_isolation
def test_a_guest_reaches_only_the_table_and_cannot_stop_the_host(relay, device, host):
    phone = Phone(device(), host.url).open()
    other = table_id(phone.begin())
    link = open_to_guests(phone, "Mor", "virtual")
    table, guest = f"/t/{table_id(phone.page)}", device()
    guest.add_init_script(RAW_LINE)
    sit_down(guest, link, "Bo")

    def raw(text):
        return guest.evaluate("(text) => raw(text)", text)

    assert '"status":200' in raw(asking(f"{table}/menu"))
    for url in (
        "/history/export",
        f"/t/{other}",
        f"{table}/../{other}",
        f"{table}/pad.csv",
        "/static/base.css",
        "/api/tables",
        f"{host.url}release.json",
        "file:///yatzy/yatzy.db",
    ):
        for pose in ({}, {"guest": None}, {"headers": [["x-yatzy-key", ""], ["cookie", "a=b"]]}):
            assert "table_only" in raw(asking(url, **pose)), url
    assert "table_only" in raw(asking("/phones", "POST", body='{"on": false}'))
    as_json = {"headers": [["content-type", "application/json"]]}
    assert "body_too_large" in raw(
        asking(f"{table}/commands", "POST", body="a" * 70_000, **as_json)
    )
    assert '"status":200' in raw(asking(f"{table}/referee?q=\ud800"))

    flood = "".join(asking(f"{table}/live", number=100 + each) for each in range(200))
    hung_up = "".join(f'{asking(table, number=each)}{{"id": {each}}}\n' for each in range(100, 300))
    for nonsense in ("{\n", "null\n", asking(table, "NO WAY"), "a" * 2_000_000, flood, hung_up):
        assert raw(nonsense) is None
    move(phone.page, "#start")
    expect(guest.locator("#play")).to_be_visible()


@RELAY.needed
@with_the_app_in_isolation
def test_a_hosts_pages_run_no_script_and_reach_no_game_of_the_guests(relay, browser, device, host):
    rogue = Phone(device(), host.url).open()
    link = open_to_guests(rogue, "Ida", "virtual")
    rogue.python(f"run, harm = {RUN!r}, {HARM.replace('SITE', host.url)!r}\n{ROGUE_APP}")
    with browser.new_context(**SCREEN) as context:
        own = Phone(context.new_page(), host.url).open().ready_for_offline()
        own.begin()
        own.page.evaluate("localStorage['yatzy-lineup'] = JSON.stringify({ name: ['Hemmelig'] })")
        guest, happened = context.new_page(), []
        guest.goto(link)
        expect(guest.locator("#streamed")).to_be_visible()
        context.on("page", lambda page: happened.append(page))
        for event in ("request", "download", "frameattached"):
            guest.on(event, lambda what: happened.append(what))
        for each in guest.locator("a:not(#to-panel), button").all():
            each.dispatch_event("click")
        guest.click("#to-panel")
        expect(guest.locator("#panel-title")).to_be_visible()
        harmful = "script, img, iframe, object, embed, base, meta, link, [onclick], [ontoggle]"
        assert not guest.locator(f"body :is({harmful}), body[onclick]").count()
        links = guest.locator("a[*|href]").evaluate_all("(all) => all.map((a) => a.pathname)")
        assert set(links) == {"/t/panel", "/t/file"}
        assert "Hemmelig" not in rogue.python("str(asked)")
        assert guest.input_value("#lineup input >> nth=0") == ""
        assert [each for each in happened if "/fonts/" not in str(each)] == []

        # The page's policy holds by itself, should anything get past the cleaning.
        guest.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", HARM[:300])
        guest.locator("[onclick]").dispatch_event("click")
        assert guest.evaluate("window.ran") is None
        assert guest.url.startswith(link)
        expect(own.page.locator("#play")).to_be_visible()


@RELAY.needed
@with_the_app_in_isolation
def test_someone_with_the_link_cannot_pose_as_the_host(relay, device, host):
    phone = Phone(device(), host.url).open()
    link = open_to_guests(phone, "Ida", "virtual")
    phone.page.click("#phones-out summary")
    phone.page.click("#phones-off")
    impostor, offers = Phone(device(), host.url).open(), []
    impostor.page.evaluate(POSE_AS, link.partition("#")[2])
    assert open_to_guests(impostor, "Ulv", "virtual") == link
    guest = device()
    guest.on("websocket", lambda socket: socket.on("framereceived", lambda f: offers.append(f)))
    guest.goto(link)
    expect(guest.locator("#message")).to_contain_text("Værtens telefon svarer ikke")
    # Only an offer is this long.
    assert max(map(len, offers)) > 1500
    phone.page.click("#phones-on")
    expect(guest.locator("#seats")).to_contain_text("Ida")
