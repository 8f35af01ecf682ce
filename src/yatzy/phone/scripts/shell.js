// The one page that the browser loads: it starts the app, and keeps it going.

import STYLES from "built:styles";
import { builtAhead, useBuiltAhead } from "./ahead.js";
import { keepAwake } from "./awake.js";
import { fetchInBackground } from "./background.js";
import { endWorker, fetchFromApp, startApp, stopApp } from "./connection.js";
import { currentRelease } from "./files.js";
import { firstVisit } from "./first_visit.js";
import { recall, remember, SITE, tabMemory } from "./memory.js";
import { addressInBar, go, replaceStandIn, showStored, startNavigating, stopLoading } from "./navigation.js";
import { askToPersist, checkPersistence, noteFinishedGame, sayInPassing, showNotices, tell } from "./notices.js";
import { isHosting, resumeHosting, stopHosting, switchPhones } from "./peers/hosting.js";
import { hasNext, reloadForGood, switchToNext } from "./releases.js";
import { offerFile } from "./saving.js";
import { leavePage, pageFromHtml, pageFromPicture, picture, showsGame, useStyles } from "./screen.js";
import { showSplash } from "./splash.js";
import { button, element, hasText, text } from "./words.js";

const PAUSE_MS = 200;
const SLOW_START_MS = 30_000;
const ID = (id) => document.getElementById(id);
const root = document.documentElement;
// The release that runs, once it is on the phone.
let version;
// The address of a table from when its lobby or game is shown until that ends, or the start page is shown.
let gameInProgress;

function fail(cause, detail) {
  watching.disconnect();
  clearTimeout(noting);
  gameInProgress = null;
  stayAwake();
  stopHosting();
  stopApp();
  useBuiltAhead(false);
  stopLoading();
  delete root.dataset.waking;
  const key = hasText(`failure.${cause}`) ? `failure.${cause}` : "failure.other";
  if (key === "failure.other") detail = String(cause).trim().split("\n").pop();
  const way = button(cause === "other_tab" ? "use_here" : "try_again", reloadForGood, "primary");
  showSplash(key, way, detail ? element("p", { className: "detail" }, detail) : "");
  ID("message").role = "alert";
}

function failWith(error) {
  if (error.message === "wrong_files") return fail("wrong_files", text("for_publisher", { path: error.path }));
  fail({ SecurityError: "storage_forbidden", QuotaExceededError: "storage_full" }[error.name] ?? error.message);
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

let noting, endedGame;
// Guests need the host's phone for the result and the review too.
const stayAwake = () => keepAwake(Boolean(gameInProgress || (isHosting() && addressInBar()?.startsWith("/t/"))));

function noteScreen() {
  const address = addressInBar();
  if (showsGame()) gameInProgress = address;
  else if (address === gameInProgress || document.body.matches(".start")) gameInProgress = null;
  // A result that has been typed in is as much on this phone alone as a game that is played here.
  const game = (ID("added") ?? ID("top"))?.dataset.game;
  if (showsGame() || ID("added")) askToPersist(game);
  if (ID("ending") || ID("added")) noteFinishedGame(game);
  if (ID("ending") && game !== endedGame) noteStartPage().catch(() => {});
  endedGame = ID("ending") && game;
  if (!document.querySelector(".pending, .refreshing, .outdated, [aria-busy=true]")) {
    // Just after an entry the scorer's boxes are still shown, but a tap would be the next player's.
    const taken = document.body.matches(".lingering") ? {} : picture();
    keepPicture("screen", { ...taken, address, gameInProgress });
    if (address === "/") keepPicture("start", { ...taken, address });
  }
  stayAwake();
}

// Without room for it, the next start only looks a little slower.
const keepPicture = (name, taken) => remember(name, { ...taken, version }).catch(() => {});

// After a game, the next start is on the start page, which that game has changed.
async function noteStartPage() {
  const answer = await fetchFromApp("/", { headers: { Accept: "text/html" } });
  if (answer.ok) keepPicture("start", { ...picture(pageFromHtml(await answer.text())), address: "/" });
}

// Copying the screen takes long enough to delay a move, so it waits for a pause.
const watching = new MutationObserver(() => {
  const beginsOrEnds = showsGame() !== (gameInProgress === addressInBar());
  clearTimeout(noting);
  noting = setTimeout(noteScreen, beginsOrEnds ? 0 : PAUSE_MS);
});

function afterEachPage() {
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

function appFailed(cause) {
  fail(cause);
  beginFetching();
}

// The switch for other phones is the shell's to answer, since a worker cannot use WebRTC.
async function ask(url, options) {
  if (url === "/phones") {
    await switchPhones(JSON.parse(options.body).on ? /^\/t\/(\w+)/.exec(addressInBar())[1] : undefined);
    return new Response(null, { status: 204 });
  }
  const fromApp = () => fetchFromApp(url, options);
  return (options.method !== "POST" && builtAhead(url)?.catch(fromApp)) || fromApp();
}

// Until Python has started, the last screen or a page that was built ahead stands in for its own.
async function showFirst(pictures) {
  const first = addressInBar() ?? gameInProgress ?? "/";
  // Back from a game that was reopened leads to the start page, rather than out of the app.
  if (!addressInBar() && first !== "/") history.pushState(null, "", `#${first}`);
  root.dataset.waking = text("starting");
  startNavigating({ ask, offerFile, afterEachPage });
  try {
    const taken = pictures.find((each) => each?.body && each.address === first && each.version === version);
    if (taken && version) return showStored(pageFromPicture(taken), first);
  } catch (error) {
    // The same picture would stop every start.
    console.error(error);
  }
  showSplash("starting");
  await go(first, { returns: true });
  if (tabMemory.hasLostTap) sayInPassing("tap_again");
  tabMemory.hasLostTap = false;
}

async function start() {
  // The app only runs in a page that gets its files from the service worker, so all is one release.
  const { controller } = navigator.serviceWorker;
  const recalling = Promise.all([recall("screen"), recall("start"), currentRelease(), hasNext()]);
  // Python takes longest, so it is started before it is known that it is all there.
  let starting = controller && startApp((cause) => recalling.then(() => isInstalled && appFailed(cause)));
  const [screen, startPage, stored, isNextHere] = await recalling;
  const isInstalled = stored && controller;
  gameInProgress = screen?.gameInProgress;
  if (isInstalled && isNextHere && !gameInProgress) {
    stopApp();
    showSplash("starting");
    await takeOver();
    await update();
  }
  if (isInstalled) ({ version } = stored);
  useBuiltAhead(!stored);
  showFirst([screen, startPage]).catch(failWith);
  if (!isInstalled) {
    endWorker();
    ({ version } = await firstVisit());
    starting = startApp(appFailed);
  }
  root.dataset.waking = text("starting");
  // Only reloads in a row count.
  const { reloads, ...state } = history.state ?? {};
  history.replaceState(state, "");
  await takeOver();
  checkPersistence();
  resumeHosting();
  // A release that hangs or fails at the start must still fetch the one that mends it.
  setTimeout(beginFetching, SLOW_START_MS);
  await starting;
  useBuiltAhead(false);
  tell({ download: null });
  replaceStandIn();
  delete root.dataset.waking;
  document.addEventListener("visibilitychange", stayAwake);
  beginFetching();
}

useStyles(STYLES);
// check.js has already told a browser that cannot run this.
if (!document.documentElement.dataset.refused) start().catch(failWith);
