// Links, forms and the back button. The app's address follows the # in the browser's.

import { CutOff, fetchFromApp } from "./connection.js";
import { memory, SITE, tabMemory } from "./memory.js";
import { offerFile } from "./saving.js";
import { leavePage, showPage } from "./screen.js";

const withinApp = (url) => url.pathname + url.search;
export const addressInBar = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : undefined);

// The browser would scroll the old page, before the new one is drawn.
history.scrollRestoration = "manual";

let address = "/";
// The id of the history entry that is shown. It stands in `history.state`, among the page's own keys.
let entry;
let latest;
let onShown;
const here = () => new URL(location.origin + address);
const isInBar = (wanted) => withinApp(new URL(location.origin + (addressInBar() ?? "/"))) === wanted;
// After Back or Forward, the old page is shown until the app has answered.
const isOnShownEntry = () => isInBar(address) && (history.state?.entry ?? entry) === entry;

// The place is kept beside the history, since an entry cannot be changed once Back has left it.
function notePlace() {
  if (entry) tabMemory[`place ${entry}`] = scrollY;
}

// What a page's script is mounted with. The pages' page.js says what each part does.
const host = {
  fetch: fetchFromApp,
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
  history[method]({ ...state, entry }, "", `#${address}`);
}

// Shows the page at `url`, or offers the file there. `method` and `body` are a form's.
// `returns`: it is the page of the present history entry, and opens where it was left.
export async function go(url, { returns = false, replaces = returns, method, body } = {}) {
  const attempt = {};
  latest = attempt;
  let target = new URL(url, here());
  let isSendingForm = method === "POST";
  document.documentElement.dataset.loading = "";
  try {
    let response = await request(target, { method, body });
    while (response.headers.has("location")) {
      isSendingForm = false;
      target = new URL(response.headers.get("location"), target);
      response = await request(target);
    }
    if (response.headers.has("content-disposition")) return await offerFile(response, target.pathname);
    const html = await response.text();
    if (latest !== attempt) return;
    // The same page in another language is no step to go back from.
    if (target.searchParams.has("lang")) target.searchParams.delete("lang");
    // A form that was refused is shown again where it stood.
    enter(method === "POST" && !response.ok ? address : withinApp(target), replaces);
    const place = returns ? tabMemory[`place ${entry}`] : undefined;
    // The page's scripts and the shell's notices both change its height.
    showPage(html, host);
    onShown(address);
    scrollTo(0, place ?? 0);
    if (place === undefined) document.getElementById(target.hash.slice(1))?.scrollIntoView();
    document.querySelector("main [autofocus]")?.focus({ preventScroll: place !== undefined });
  } catch (error) {
    if (!(error instanceof CutOff)) throw error;
    // A form must not count twice. The page that it stood on shows whether it has counted.
    if (latest === attempt) await go(isSendingForm ? address : target, { returns, replaces });
  } finally {
    if (latest === attempt) delete document.documentElement.dataset.loading;
  }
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
  return fetchFromApp(url, { ...options, headers: { Accept: "text/html" } });
}

function followLink(event) {
  const href = event.target.closest("a[href]")?.getAttribute("href");
  if (event.defaultPrevented || href === undefined) return;
  const inThisSite = href.startsWith(`${SITE}#/`) && href.slice(SITE.href.length + 1);
  if (!inThisSite && !/^[/?#]/.test(href)) return;
  event.preventDefault();
  if (href.startsWith("#")) document.getElementById(href.slice(1))?.scrollIntoView();
  else go(inThisSite || href);
}

function submitForm(event) {
  const { target: form, submitter } = event;
  const chosen = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const method = (chosen("method") ?? "get").toUpperCase();
  if (event.defaultPrevented || method === "DIALOG") return;
  event.preventDefault();
  const [action, fields] = [new URL(chosen("action") ?? address, here()), new FormData(form, submitter)];
  if (method === "GET") go(`${action.pathname}?${new URLSearchParams(fields)}`);
  else go(action, { method, body: form.enctype.startsWith("multipart") ? fields : new URLSearchParams(fields) });
}

export function startNavigating(first, afterEachPage) {
  onShown = afterEachPage;
  // On the window, these come after whatever a page's own scripts do.
  addEventListener("click", followLink);
  addEventListener("submit", submitForm);
  addEventListener("popstate", (event) => {
    // A step within one page, such as closing a panel, is that page's own business.
    if (isOnShownEntry() && !("loading" in document.documentElement.dataset)) return;
    event.stopImmediatePropagation();
    go(addressInBar() ?? "/", { returns: true });
  });
  // For a reload, or a way back from another site.
  document.addEventListener("visibilitychange", notePlace);
  return go(first, { returns: true });
}
