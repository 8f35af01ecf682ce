// What the shell has to say, mostly on the start page: offline, installing, backups and updates.

import { memory } from "./memory.js";
import { addressInBar, go } from "./navigation.js";
import { BACKUP } from "./saving.js";
import { button, element, text } from "./words.js";

const DAY_MS = 24 * 3600 * 1000;
const PASSING_MS = 8000;
const GAMES_BEFORE_REMINDER = 3;
const DAYS_BEFORE_REMINDER = 14;

const isInstalled = () => navigator.standalone || matchMedia("(display-mode: standalone)").matches;
// Every browser on an iPhone is Safari underneath.
const isSafari = navigator.vendor?.startsWith("Apple");
const isPutOff = (name) => Date.now() < (memory[`${name}After`] ?? 0);

// `download` has the `key` of a text and a `bar` until a first game can begin.
// `offline` is "fetching", "ready" or "incomplete". `update` is a function, once there is one,
// and so is `shutOut` while a table is open to other phones. `guestsAt` is that table's address,
// while any of them is connected.
const facts = { offline: memory.isOfflineReady ? "ready" : "fetching" };

export function tell(news) {
  // Drawing the notices anew would take a button from under a finger.
  if (Object.entries(news).every(([name, value]) => facts[name] === value)) return;
  Object.assign(facts, news);
  showNotices();
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  tell({ installPrompt: event });
});
addEventListener("appinstalled", () => {
  tell({ installPrompt: null });
  askToPersist("installed");
});

// A no is not final: Chrome says yes once the app is installed or much used. Firefox asks the
// person, so each `occasion`, such as a game, asks only once.
let askedAt;
export function askToPersist(occasion) {
  if (facts.mayBeCleared === false || occasion === askedAt) return;
  askedAt = occasion;
  notePersistence(navigator.storage.persist());
}

const notePersistence = (answer) => answer.catch(() => false).then((isKept) => tell({ mayBeCleared: !isKept }));
export const checkPersistence = () => notePersistence(navigator.storage.persisted());

export function noteFinishedGame(id) {
  const games = memory.unsavedGames ?? [];
  if (!games.length) memory.unsavedSince = Date.now();
  memory.unsavedGames = [...new Set([...games, id])];
}

export function sayInPassing(key) {
  const toast = document.getElementById("toast");
  toast.textContent = text(key);
  setTimeout(() => toast.replaceChildren(), PASSING_MS);
}

// Said once, on whatever page is shown. It lies outside the body, which the next page replaces.
function sayReadyOffline() {
  if (facts.offline !== "ready" || memory.hasHeardReady || document.hidden) return;
  memory.hasHeardReady = true;
  const line = document.documentElement.appendChild(element("p", { id: "ready-offline", role: "status" }));
  line.textContent = text("offline.ready");
  setTimeout(() => line.remove(), PASSING_MS);
}
document.addEventListener("visibilitychange", sayReadyOffline);

const actions = (buttons) => element("div", { className: "actions" }, ...buttons);

function card(name, parts, ...buttons) {
  const title = element("h2", {}, text(`${name}.title`));
  return element("section", { id: `${name}-notice`, className: "card" }, title, ...parts, actions(buttons));
}

// One line until it is tapped. It stays open when the notices are drawn again.
let isUnfolded = false;
function foldedCard(name, parts, ...buttons) {
  const title = element("summary", {}, text(`${name}.title`));
  const ontoggle = ({ target }) => (isUnfolded = target.open);
  const properties = { id: `${name}-notice`, className: "card", open: isUnfolded, ontoggle };
  return element("details", properties, title, ...parts, actions(buttons));
}

const paragraph = (key, values) => element("p", {}, text(key, values));

function putOff(name, days, key = "not_now") {
  return button(key, () => {
    memory[`${name}After`] = Date.now() + days * DAY_MS;
    showNotices();
  });
}

function installCard() {
  if (isInstalled() || isPutOff("install")) return;
  if (isSafari) {
    const device = navigator.maxTouchPoints ? "iphone" : "mac";
    const steps = element(
      "ol",
      { className: "steps" },
      ...[1, 2, 3].map((step) => element("li", {}, text(`install.${device}_${step}`))),
    );
    const moving = memory.unsavedGames && paragraph("install.moving");
    // Asked again before the seven days are up.
    return foldedCard("install", [paragraph("install.seven_days"), steps, moving], putOff("install", 3));
  }
  const install = button(
    "install.now",
    () => facts.installPrompt.prompt().finally(() => tell({ installPrompt: null })),
    "primary",
  );
  const how = [paragraph("install.why"), !facts.installPrompt && paragraph("install.by_menu")];
  return foldedCard("install", how, facts.installPrompt && install, putOff("install", 30));
}

function backupCard() {
  const count = memory.unsavedGames?.length;
  const isLongAgo = Date.now() - memory.unsavedSince > DAYS_BEFORE_REMINDER * DAY_MS;
  const isAtRisk = facts.mayBeCleared || (isSafari && !isInstalled());
  if (!count || isPutOff("backup") || !(count >= GAMES_BEFORE_REMINDER || isLongAgo || isAtRisk)) return;
  const why = [paragraph("backup.why", { count }), isAtRisk && paragraph("backup.at_risk")];
  return card(
    "backup",
    why,
    button("backup.now", () => go(BACKUP), "primary"),
    putOff("backup", 5),
  );
}

const updateCard = () =>
  facts.update && card("update", [paragraph("update.about")], button("update.now", facts.update, "primary"));

const hostingCard = () => facts.shutOut && card("hosting", [], button("hosting.off", facts.shutOut));

// Elsewhere in the app, the host would not see that the others are waiting.
const wayBack = element("a", { id: "to-guests" });
function showWayBack() {
  if (!facts.guestsAt || addressInBar()?.startsWith(facts.guestsAt)) return wayBack.remove();
  wayBack.setAttribute("href", facts.guestsAt);
  wayBack.textContent = text("hosting.back");
  if (!wayBack.isConnected) document.body.before(wayBack);
}

export function showNotices() {
  sayReadyOffline();
  showWayBack();
  const main = document.querySelector("body.start main");
  if (!main) return;
  for (const old of main.querySelectorAll("[id$=-notice]")) old.remove();
  const { download } = facts;
  const offline = element(
    "p",
    { id: "offline-notice", className: download ? "" : facts.offline, role: "status" },
    text(download?.key ?? `offline.${facts.offline}`),
    download?.bar,
  );
  const wrongFiles =
    facts.hasWrongFiles && element("p", { id: "host-notice", className: "alert" }, text("offline.wrong_files"));
  const install = installCard();
  // On an iPhone, installing must come before the first game, which would stay behind in Safari.
  const first = [isSafari && install, updateCard()].filter(Boolean);
  main.firstElementChild.after(...first);
  main.append(...[hostingCard(), offline, wrongFiles, backupCard(), !isSafari && install].filter(Boolean));
}
