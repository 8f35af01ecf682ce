// Parts of a page that ask the server to draw them again: forms as they change, and the coach
// while it thinks.

import { all, isShown, one, queryOf } from "./dom.js";
import { morph, parse } from "./morph.js";

const THINKING_MS = 500;

export function mountRefresh({ fetch, address, history, on, later, unlessLeft, say, sayUnreachable }) {
  const latest = new WeakMap();

  async function download(url, inPanel) {
    const headers = { Accept: "text/html", ...(inPanel && { "X-Panel": "1" }) };
    const response = await fetch(url, { headers });
    // A refusal is worth showing. A passing fault must not replace what is there.
    if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
    return response.text();
  }

  const fetchPart = (url, inPanel) => unlessLeft(download(url, inPanel));

  async function refresh(part) {
    const panel = part.closest("dialog");
    const { refresh: path, source } = part.dataset;
    const url = path ? `${path}?${queryOf(part)}` : source || (panel && panel.dataset.url) || address().href;
    // At once, so that a reload keeps the choices even if their answer has yet to come.
    if (path && !panel) history.replaceState(history.state, "", url);
    const request = fetchPart(url, panel);
    latest.set(part, request);
    const drawn = parse(await request);
    if (latest.get(part) !== request) return;
    const fresh = drawn.getElementById(part.id);
    if (fresh) morph(part, fresh);
    else part.replaceWith(...all(".alert", drawn));
    // The tabs take the page's rules along.
    if (fresh && one("#bar") && drawn.getElementById("bar")) morph(one("#bar"), drawn.getElementById("bar"));
    document.dispatchEvent(new Event("drawn"));
  }

  const refreshQuietly = (part) => refresh(part).catch(() => {});

  // Until a changed form is drawn again, the commands in it are about what it said before.
  function refreshChanged(form) {
    form.classList.add("outdated", "refreshing");
    refresh(form).catch(() => {
      form.classList.remove("refreshing");
      sayUnreachable();
    });
  }

  function refuseIfOutdated(element) {
    const form = element.closest(".outdated");
    if (!form) return false;
    say(document.body.dataset.updating);
    refreshChanged(form);
    return true;
  }

  on("change", "form[data-refresh]", (form, event) => {
    // A date changes with each digit of its year, and checking it then would spoil the typing.
    if (event.target.type !== "date" && form.reportValidity()) refreshChanged(form);
  });
  // What is being typed must not stand beside an answer to something else.
  on("input", "form[data-refresh] [data-as-typed]", (field) => refreshChanged(field.form));
  // Enter would press the form's first button, or load the page again.
  on("keydown", "[data-as-typed]", (field, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field.blur();
  });

  async function pollWhileThinking() {
    await Promise.all(all("[data-thinking]:not(:invalid)").filter(isShown).map(refreshQuietly));
    later(THINKING_MS, pollWhileThinking);
  }
  pollWhileThinking();

  return { fetchPart, refresh, refreshQuietly, refuseIfOutdated };
}
