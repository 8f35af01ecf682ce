// What every page does: forms, keys and printing. No rule of the game lives in any script.

import { all, isEdited, isShortcut, isShown, one, queryOf, scopedTo } from "./dom.js";
import { mountLineup } from "./lineup.js";
import { mountRefresh } from "./refresh.js";
import { mountSharing } from "./share.js";
import { mountToast } from "./toast.js";

// `host` is a page's only way to the app and to the browser's history. docs/phone.md lists its parts.
// Gives all that and the page's shared helpers, for table.js and tv.js to build on.
export function mount(host) {
  const page = { ...host, ...scopedTo(host.signal) };
  Object.assign(page, mountToast(page));
  Object.assign(page, mountRefresh(page));
  if (!host.isGuest) mountLineup(page);
  mountPhoneSwitch(page);
  mountPrinting(page);
  mountSharing(page);
  mountForms(page);
  mountFolds(page);
  mountLanguages(page);
  mountShortcuts(page);
  // A quick hand may have ticked or typed something before the scripts were here to see it.
  for (const input of all("form[data-refresh] input").filter(isEdited)) change(input, input.value);
  return page;
}

function change(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

// The button on the host's own screen that lets phones in, or shuts them out.
function mountPhoneSwitch({ fetch, on, pause, unlessLeft, refresh, say, sayUnreachable }) {
  async function switchPhones(button) {
    const part = button.closest("[data-invites]");
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: `{"on": ${button.dataset.phones}}`,
    };
    const answer = await unlessLeft(fetch("/phones", request));
    if (!answer.ok) return say((await unlessLeft(answer.json())).error.message);
    if (part) await refresh(part);
    // The table is drawn again by its stream.
    else while (button.isConnected) await pause(50);
    const code = one(".invite", part || document);
    if (code) code.scrollIntoView({ block: "center" });
  }

  on("click", "[data-phones]", (button) => switchPhones(button).catch(sayUnreachable));
}

function mountPrinting({ listen, on }) {
  on("click", "[data-print]", () => print());
  listen(window, "beforeprint", () => {
    for (const question of all("details.question")) question.open = true;
  });
}

function mountForms({ listen, on, say }) {
  on("click", "[data-sets]", (button) => change(button.form.elements[button.dataset.sets], button.value));
  // A click comes before its change, so the form is sent with the rivals already cleared.
  on("click", "[data-clears]:checked", (input) => {
    for (const other of all("input", input.form)) {
      if (input.dataset.clears.split(" ").includes(other.name)) other.checked = false;
    }
  });

  on("click", "[data-tap]", (button) => {
    const { dice } = button.form.elements;
    const face = button.dataset.tap;
    const soFar = dice.value.length < dice.dataset.length ? dice.value : "";
    change(dice, face ? soFar + face : dice.value.slice(0, -1));
  });

  // Saying what you see: once each group of dice has its face, their value is pressed.
  on("click", "[data-face]", (button) => {
    const groups = button.closest("[data-points]");
    pressOnly(button, button.parentElement);
    const chosen = all("[aria-pressed=true]", groups);
    if (chosen.length < groups.children.length) return;
    const points = JSON.parse(groups.dataset.points)[chosen.map((each) => each.dataset.face).join("")];
    if (points) return one(`[data-value="${points}"]`, groups.parentElement).click();
    pressOnly(button, groups);
    say(groups.dataset.refusal);
  });

  on("change", "[data-swaps]", swap);
  all("[data-swaps]").forEach(swap);

  // A double tap must not post a form twice.
  let postedAt = -Infinity;
  on("submit", "form[method=post]", (_, event) => {
    if (event.timeStamp - postedAt < 700) event.preventDefault();
    else postedAt = event.timeStamp;
  });
  listen(window, "pageshow", () => (postedAt = -Infinity));
}

function pressOnly(button, within) {
  for (const each of all("button", within)) each.setAttribute("aria-pressed", each === button);
}

// A choice that swaps in a part which came with the page, so that no tap can land on the old one.
function swap(select) {
  const { swaps } = select.dataset;
  one(`#${swaps}`).replaceChildren(one(`#${swaps}-${select.value}`).content.cloneNode(true));
}

// Going back returns to the same place on a page only if the same parts are open.
function mountFolds({ history, listen }) {
  const folds = () => all("details").filter((fold) => !fold.closest("#live, dialog"));
  const noteFolds = () => history.replaceState({ ...history.state, open: folds().map((fold) => fold.open) }, "");
  listen(window, "toggle", (event) => folds().includes(event.target) && noteFolds(), true);
  const wereOpen = (history.state && history.state.open) || [];
  if (wereOpen.length !== folds().length) return;
  for (const [place, fold] of folds().entries()) fold.open = wereOpen[place];
}

function mountLanguages({ address, history, on }) {
  // The language is remembered by now. Left in the address, going back would change it again.
  const url = address();
  if (url.searchParams.has("lang")) {
    url.searchParams.delete("lang");
    history.replaceState(history.state, "", url);
  }

  // What has been filled in comes along into the other language.
  on("click", ".languages a", (link) => {
    const form = one("form[data-keeps], form[data-refresh]");
    if (form) link.setAttribute("href", `?${queryOf(form)}&lang=${link.lang}`);
  });
}

function mountShortcuts({ listen }) {
  listen(document, "keydown", (event) => {
    if (!isShortcut(event) || event.repeat) return;
    const target = all("[data-key]", one("dialog[open]") || document).find(
      (element) => element.dataset.key.toLowerCase() === event.key.toLowerCase() && isShown(element),
    );
    if (!target) return;
    event.preventDefault();
    target.click();
  });
}
