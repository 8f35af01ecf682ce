// The one page that the browser loads: it starts the app, and keeps it going.

import { fetchInBackground } from "./background.js";
import { startApp, stopApp } from "./connection.js";
import { recall, remember, SITE } from "./memory.js";
import { addressInBar, startNavigating } from "./navigation.js";
import { askToPersist, checkPersistence, noteFinishedGame, showNotices } from "./notices.js";
import { hasNext, install, isInstalled, switchToNext } from "./releases.js";
import { draw, leavePage, picture } from "./screen.js";
import { button, element, hasText, language, text } from "./words.js";

const RETRY_MS = 3000;
const PAUSE_MS = 200;
const SLOW_START_MS = 30_000;
const ID = (id) => document.getElementById(id);
const reload = () => location.reload();
// Whatever follows a reload must not run.
const reloadForGood = () => new Promise(reload);
const splash = document.body;
// The address of a table from when its lobby or game is shown until that ends, or the start page is shown.
let gameInProgress;
const showsGame = () => Boolean(ID("lobby") ?? ID("play"));

function showSplash(key, ...more) {
  draw({ title: "Yatzy", lang: language(), styles: ["/static/base.css"], body: splash });
  delete document.documentElement.dataset.waking;
  ID("message").replaceChildren(element("p", {}, text(key)), ...more);
  for (const links of splash.querySelectorAll("nav")) links.hidden = links.lang !== language();
}

function fail(cause, detail) {
  watching.disconnect();
  clearTimeout(noting);
  gameInProgress = null;
  keepAwake();
  stopApp();
  const key = hasText(`failure.${cause}`) ? `failure.${cause}` : "failure.other";
  if (key === "failure.other") detail = String(cause).trim().split("\n").pop();
  const way = button(cause === "other_tab" ? "use_here" : "try_again", reload, "primary");
  showSplash(key, way, detail ? element("p", { className: "detail" }, detail) : "");
  ID("message").role = "alert";
}

function failWith(error) {
  if (error.message === "wrong_files") return fail("wrong_files", text("for_publisher", { path: error.path }));
  fail({ SecurityError: "storage_forbidden", QuotaExceededError: "storage_full" }[error.name] ?? error.message);
}

async function firstVisit() {
  const bar = element("progress", { value: 0, ariaLabel: text("fetching") });
  showSplash("fetching", bar);
  let interruptedAt = Infinity;
  function showProgress(done) {
    bar.value = done;
    if (done <= interruptedAt) return;
    interruptedAt = Infinity;
    showSplash("fetching", bar);
  }
  for (;;) {
    try {
      await install(showProgress);
      break;
    } catch (error) {
      // A service worker that cannot be fetched gives a TypeError. Waiting mends nothing else.
      if (!(error instanceof TypeError || error.message === "interrupted")) throw error;
      interruptedAt = bar.value;
      showSplash("interrupted", bar);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  // A browser that is told to pass its service workers by would reload for ever.
  const reloads = (history.state?.reloads ?? 0) + 1;
  if (reloads > 3) throw new Error("storage_forbidden");
  history.replaceState({ ...history.state, reloads }, "");
  await reloadForGood();
}

// The games have one writer. The tab that was opened last gets them, and the other says so.
function takeOver() {
  return new Promise((resolve) => {
    const forGood = () => new Promise(() => resolve());
    navigator.locks.request(`yatzy ${SITE.pathname}`, { steal: true }, forGood).catch((error) => {
      fail(error.name === "AbortError" ? "other_tab" : "storage_forbidden");
    });
  });
}

// Python takes a moment. Until then the last screen is shown, and cannot be tapped.
function showLastScreen(screen, address) {
  if (screen?.address !== address) return showSplash("starting");
  draw(screen);
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.remove();
  document.body.inert = true;
  document.documentElement.dataset.waking = text("starting");
}

let wakeLock, noting;
async function keepAwake() {
  const isWanted = Boolean(gameInProgress) && !document.hidden;
  const held = await wakeLock;
  if (isWanted === Boolean(held && !held.released)) return;
  wakeLock = isWanted ? navigator.wakeLock?.request("screen").catch(() => {}) : held.release();
}

function noteScreen() {
  const address = addressInBar();
  if (showsGame()) gameInProgress = address;
  else if (address === gameInProgress || document.body.matches(".start")) gameInProgress = null;
  // A result that has been typed in is as much on this phone alone as a game that is played here.
  const game = (ID("added") ?? ID("top"))?.dataset.game;
  if (showsGame() || ID("added")) askToPersist(game);
  if (ID("ending") || ID("added")) noteFinishedGame(game);
  // Without room for it, the next start only looks a little slower.
  remember("screen", { ...picture(), address, gameInProgress }).catch(() => {});
  keepAwake();
}

// Copying the screen takes long enough to delay a move, so it waits for a pause.
const watching = new MutationObserver(() => {
  const beginsOrEnds = showsGame() !== (gameInProgress === addressInBar());
  clearTimeout(noting);
  noting = setTimeout(noteScreen, beginsOrEnds ? 0 : PAUSE_MS);
});

function afterEachPage() {
  delete document.documentElement.dataset.waking;
  showNotices();
  noteScreen();
  watching.disconnect();
  watching.observe(ID("live") ?? document.body, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
}

async function update() {
  watching.disconnect();
  stopApp();
  leavePage();
  await switchToNext();
  await remember("screen", null);
  await reloadForGood();
}

let isFetching;
function beginFetching() {
  if (!isFetching) fetchInBackground(() => update().catch(failWith));
  isFetching = true;
}

async function start() {
  const screen = await recall("screen");
  gameInProgress = screen?.gameInProgress;
  const first = addressInBar() ?? gameInProgress ?? "/";
  showLastScreen(screen, first);
  if (!(await isInstalled())) await firstVisit();
  // Only reloads in a row count.
  const { reloads, ...state } = history.state ?? {};
  history.replaceState(state, "");
  await takeOver();
  if (!gameInProgress && (await hasNext())) await update();
  checkPersistence();
  // A release that hangs or fails at the start must still fetch the one that mends it.
  setTimeout(beginFetching, SLOW_START_MS);
  await startApp((cause) => {
    fail(cause);
    beginFetching();
  });
  // Back from a game that was reopened leads to the start page, rather than out of the app.
  if (!addressInBar() && first !== "/") history.pushState(null, "", `#${first}`);
  await startNavigating(addressInBar() ?? first, afterEachPage);
  document.addEventListener("visibilitychange", keepAwake);
  beginFetching();
}

// check.js has already told a browser that cannot run this.
if (!document.documentElement.dataset.refused) start().catch(failWith);
