"""Several phones tap at random on a slow network, and the table must stay whole.

Each page needs a `window.network`. Its `held` are functions that each let one command through,
and its `sent` are the answers, each with its `command`.
"""

import os

from playwright.sync_api import expect

SEEDS = range(1 + int(os.environ.get("FUZZ", "0")) // 1000)
STEPS = 120

# What can be tapped, and how often. Anything else that is shown is tapped seldom.
WEIGHTS = {
    "#roll": 40, ".box.offer": 25, ".box.zero": 10, ".box.open": 25, "[data-value]": 8,
    ".strike": 10, "#undo": 12, ".asking button": 30, "#to-menu": 8, "[href$=players]": 40,
    "[href*=leave]": 15, "#leave": 10, "#agree": 60, "#go .roll": 60, "#rematch": 30,
    "[data-command*=take_seat]": 3, "form button": 4, "#abandon": 6, "[data-close]": 8, ".box": 1,
}  # fmt: skip

# Computers are never added, since their timing would make the same seed differ from run to run.
# Taps one thing, and says what came of it at once: a command, a message, or a change on screen.
TAP = """async ([weights, luck, name]) => {
  const within = document.querySelector("dialog[open]") ?? document.querySelector("#live");
  const spared = "[href*=referee], [href*=rules], #add-computer *, .phones *";
  const choices = [...within.querySelectorAll("button, a[data-panel]")].filter((each) =>
    each.checkVisibility() && !each.matches(spared));
  const weight = (each) => Object.entries(weights).find(([kind]) => each.matches(kind))?.[1] ?? 2;
  let left = luck * choices.reduce((sum, each) => sum + weight(each), 0);
  const target = choices.find((each) => (left -= weight(each)) < 0);
  const field = target.form?.querySelector("input[name=name]");
  if (field) field.value = name;
  const toast = document.querySelector("#toast");
  toast.textContent = "";
  const waiting = () => sessionStorage.getItem(document.querySelector("#live").dataset.url);
  const look = () => waiting() + document.body.outerHTML;
  const [before, what] = [look(), target.outerHTML];
  target.click();
  const isNoticed = look() !== before;
  const isLoading = () => document.querySelector("[aria-busy], .outdated");
  while (isLoading()) await new Promise((go) => setTimeout(go, 5));
  return { what, isNoticed, isSent: JSON.parse(waiting() ?? "[]").length > 0 };
}"""

# Lets the held requests through one by one, and gives each refusal with what the page then said.
DELIVER = """async () => {
  const url = document.querySelector("#live").dataset.url;
  while (JSON.parse(sessionStorage.getItem(url) ?? "[]").length) {
    network.held.shift()?.();
    await new Promise((go) => setTimeout(go, 2));
  }
  const said = document.querySelector("#toast").textContent;
  return network.sent.splice(0).map(({ command, error }) => ({ type: command.type, error, said }));
}"""

CAUGHT_UP = """async (version) => {
  const { dataset } = document.querySelector("#live");
  const isAhead = () => JSON.parse(sessionStorage.getItem(dataset.url) ?? "[]").length;
  const isBehind = () => [...document.querySelectorAll("#live, dialog[open] [data-follows]")]
    .some((part) => part.dataset.version != version);
  for (const end = Date.now() + 30_000; !isAhead() && isBehind(); ) {
    if (Date.now() > end) throw new Error(`never reached version ${version}`);
    await new Promise((go) => setTimeout(go, 2));
  }
}"""

MOVES = """#play:not(.watched) :is(#roll[data-command], .box[data-command], .box[data-opens]),
    #agree, #go .roll, #rematch"""
# What a screen without a move shows instead: what it waits for, or a way to a seat.
OTHER_WAYS = """p.waiting, #go [role=status], #abandoned p, #sit, #to-sit, #controls button"""


def deliver(page, outcomes):
    for answer in page.evaluate(DELIVER):
        error = answer["error"]
        outcomes.add((answer["type"], error and error["code"]))
        if error:
            assert error["code"] not in ("server_fault", "bad_request")
            assert answer["said"] == error["message"]


def check_screens(table, pages):
    for page in pages:
        expect(page.locator("#live")).to_have_attribute("data-version", str(table.version))
    totals = (
        [str(table.game.players[seat].pad.total) for seat in table.game.order] if table.game else []
    )
    for page in pages:
        assert page.locator("#live .scorecard .total td").all_text_contents() == totals
        assert page.get_attribute("#top", "data-status") == table.status
    assert len({page.get_attribute("#top", "data-turn") for page in pages}) == 1
    can_move = [page.locator(MOVES).count() > 0 for page in pages]
    for page, has_move in zip(pages, can_move, strict=True):
        assert has_move or "".join(page.locator(OTHER_WAYS).all_text_contents()).strip()
    seat = table.seats[table.game.current] if table.status == "playing" else None
    if seat:
        movers = {page.context for page, has_move in zip(pages, can_move, strict=True) if has_move}
        assert len(movers) == (seat.holder is not None)
    else:
        assert any(can_move)


def tap_at_random(pages, rng, table_now, reload):
    outcomes = set()
    # By page, the step at which its held taps get through. Others tap on meanwhile.
    due = {}
    for step in range(1, STEPS + 1):
        page = rng.choice(
            [page for page in pages if page not in due or rng.random() < 0.2] or pages
        )
        if rng.random() < 0.04:
            reload(page)
        page.evaluate(CAUGHT_UP, table_now().version)
        tap = page.evaluate(TAP, [WEIGHTS, rng.random(), f"Gæst {step}"])
        assert tap["isNoticed"], tap["what"]
        if tap["isSent"]:
            due.setdefault(page, step + rng.choice([0, 0, 2, 6]))
        is_checked = step % 15 == 0
        for page in [page for page, when in due.items() if when <= step or is_checked]:
            del due[page]
            deliver(page, outcomes)
        if is_checked:
            check_screens(table_now(), pages)
    assert len({kind for kind, code in outcomes if not code}) >= 5
