// Links, forms and the back button. The app's address follows the # in the browser's.

import { memory, SITE, tabMemory } from "./memory.js";
import { CutOff } from "./requests.js";
import { leavePage, pageFromHtml, showPage } from "./screen.js";

const withinApp = (url) => url.pathname + url.search;
// As given to `startNavigating`.
let shell = { start: "#" };
export const addressInBar = () =>
  location.hash.startsWith(`${shell.start}/`) ? location.hash.slice(shell.start.length) : undefined;

// The browser would scroll the old page, before the new one is drawn.
history.scrollRestoration = "manual";

let address = "/";
// The id of the history entry that is shown. It stands in `history.state`, among the page's own keys.
let entry;
let latest;
// Whether the person has done anything since the shell was loaded.
let isTouched;
const here = () => new URL(location.origin + address);
const isInBar = (wanted) => withinApp(new URL(location.origin + (addressInBar() ?? "/"))) === wanted;
// After Back or Forward, the old page is shown until the app has answered.
const isOnShownEntry = () => isInBar(address) && (history.state?.entry ?? entry) === entry;

// The place is kept beside the history, since an entry cannot be changed once Back has left it.
function notePlace() {
  if (entry) tabMemory[`place ${entry}`] = scrollY;
}

// What a page's script is mounted with. docs/phone.md says what each part does.
const host = {
  fetch: (url, options) => shell.ask(url, options),
  navigate: (url) => (url ? go(url) : go(address, { returns: true })),
  address: here,
  history: {
    get state() {
      return history.state;
    },
    back: () => history.back(),
    pushState: (state, _, url) => isOnShownEntry() && record("pushState", state, url),
    replaceState: (state, _, url) => isOnShownEntry() && record("replaceState", { ...history.state, ...state }, url),
  },
};

function record(method, state, url) {
  address = withinApp(new URL(url ?? address, here()));
  history[method]({ ...state, entry }, "", shell.start + address);
}

// Shows the page at `url`, or offers the file there. `method` and `body` are a form's.
// `returns`: it is the page of the present history entry, and opens where it was left.
// `source` is what was tapped. `isUnwanted` may call the page off once it has come.
export async function go(url, { returns = false, replaces = returns, method, body, source, isUnwanted } = {}) {
  const attempt = { source, withdrawal: new AbortController() };
  const { signal } = attempt.withdrawal;
  withdrawIfWaiting();
  latest?.source?.removeAttribute("aria-busy");
  latest = attempt;
  source?.setAttribute("aria-busy", "true");
  let target = new URL(url, here());
  let isSendingForm = method === "POST";
  document.documentElement.dataset.loading = "";
  try {
    let response = await request(target, { method, body, signal });
    while (response.headers.has("location")) {
      isSendingForm = false;
      target = new URL(response.headers.get("location"), target);
      response = await request(target);
    }
    if (response.headers.has("content-disposition")) return await shell.offerFile?.(response, target.pathname);
    const html = await response.text();
    if (latest !== attempt || isUnwanted?.()) return;
    // The same page in another language is no step to go back from.
    if (target.searchParams.has("lang")) target.searchParams.delete("lang");
    // A form that was refused is shown again where it stood.
    enter(method === "POST" && !response.ok ? address : withinApp(target), replaces);
    show(pageFromHtml(html), { returns, anchor: target.hash.slice(1) });
  } catch (error) {
    if (!(error instanceof CutOff || signal.aborted)) throw error;
    // A form must not count twice. The page that it stood on shows whether it has counted.
    if (latest === attempt && !signal.aborted) await go(isSendingForm ? address : target, { returns, replaces });
  } finally {
    if (latest === attempt) {
      delete document.documentElement.dataset.loading;
      source?.removeAttribute("aria-busy");
    }
  }
}

// Someone who waits for the app may tap again or add a name, and must get one game, as they now want it.
function withdrawIfWaiting() {
  if ("waking" in document.documentElement.dataset) latest?.withdrawal.abort();
}

// A page that is on its way is not shown.
export function stopLoading() {
  latest = undefined;
  delete document.documentElement.dataset.loading;
}

function show(page, { returns, anchor }) {
  const place = returns ? tabMemory[`place ${entry}`] : undefined;
  // The page's scripts and the shell's notices both change its height.
  showPage(page, { ...host, isGuest: shell.isGuest });
  shell.afterEachPage?.();
  scrollTo(0, place ?? 0);
  if (place === undefined) document.getElementById(anchor)?.scrollIntoView();
  document.querySelector("main [autofocus]")?.focus({ preventScroll: place !== undefined });
}

// Shows a page that was stored earlier. What it asks of the app waits until that has started.
export function showStored(page, url) {
  enter(url, true);
  show(page, { returns: true });
}

// Has the app draw the page that has stood in for its own, unless that is in use by now.
export function replaceStandIn() {
  const isUnwanted = () => isTouched || document.getElementById("toast")?.textContent;
  if (!isUnwanted() && !("loading" in document.documentElement.dataset)) go(address, { returns: true, isUnwanted });
}

// An entry keeps its state for as long as it keeps its address. Any other page begins with none.
function enter(newAddress, replaces) {
  notePlace();
  // Whatever the old page notes as it ends belongs in its own entry.
  leavePage();
  const stays = isInBar(newAddress);
  const state = stays ? history.state : null;
  entry = state?.entry ?? crypto.randomUUID();
  record(stays || replaces ? "replaceState" : "pushState", state, newAddress);
}

function request(url, options) {
  if (url.searchParams.has("lang")) memory.language = url.searchParams.get("lang");
  return shell.ask(url, { ...options, headers: { Accept: "text/html" } });
}

function followLink(event) {
  const source = event.target.closest("a[href]");
  const href = source?.getAttribute("href");
  if (event.defaultPrevented || href === undefined || source.target) return;
  const inThisSite = href.startsWith(`${SITE}#/`) && href.slice(SITE.href.length + 1);
  if (!inThisSite && !/^[/?#]/.test(href)) return;
  event.preventDefault();
  if (href.startsWith("#")) document.getElementById(href.slice(1))?.scrollIntoView();
  else go(inThisSite || href, { source });
}

function submitForm(event) {
  const { target: form, submitter } = event;
  const chosen = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const method = (chosen("method") ?? "get").toUpperCase();
  if (event.defaultPrevented || method === "DIALOG") return;
  event.preventDefault();
  const [action, fields] = [new URL(chosen("action") ?? address, here()), new FormData(form, submitter)];
  const query = new URLSearchParams(fields);
  if (method === "GET") go(`${action.pathname}?${query}`, { source: submitter });
  else go(action, { method, body: form.enctype.startsWith("multipart") ? fields : query, source: submitter });
}

// `ask` is the `fetch` that reaches the app, and `start` is what comes before its address in the
// browser's. `offerFile`, `afterEachPage` and `isGuest` may be left out.
export function startNavigating(given) {
  shell = { ...shell, ...given };
  // On the window, these come after whatever a page's own scripts do.
  addEventListener("click", followLink);
  addEventListener("submit", submitForm);
  addEventListener("input", () => latest?.source?.form && withdrawIfWaiting());
  addEventListener("popstate", (event) => {
    // A step within one page, such as closing a panel, is that page's own business.
    if (isOnShownEntry() && !("loading" in document.documentElement.dataset)) return;
    event.stopImmediatePropagation();
    go(addressInBar() ?? "/", { returns: true });
  });
  // For a reload, or a way back from another site.
  document.addEventListener("visibilitychange", notePlace);
  for (const type of ["pointerdown", "click", "keydown", "input"])
    addEventListener(type, () => (isTouched = true), true);
}
