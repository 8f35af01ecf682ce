// The page's line to the app in its worker, in the shape of `fetch`.

import { Requests } from "./requests.js";

// Without a visit to the background in between.
const MOST_RESTARTS = 3;

const requests = new Requests();
// A request waits while the app starts.
export const fetchFromApp = requests.fetch;

let worker, isReady, onReady, onFailure, isStopped, invitation;
let restarts = 0;

document.addEventListener("visibilitychange", () => (restarts = 0));

// Resolves when the app takes requests. `listener` hears if it cannot start, or stops.
export function startApp(listener) {
  onFailure = listener;
  launch();
  return new Promise((resolve) => (onReady = resolve));
}

export function stopApp() {
  isStopped = true;
  endWorker();
}

export function endWorker() {
  isReady = false;
  requests.connect(null);
  if (!worker) return;
  worker.onmessage = worker.onerror = null;
  worker.terminate();
}

function launch(isRestart) {
  if (isStopped) return;
  worker = new Worker("app_worker.js", { type: "module" });
  worker.postMessage({ device: { platform: navigator.platform, maxTouchPoints: navigator.maxTouchPoints } });
  worker.onerror = (event) => {
    // Otherwise the browser raises it again in the page.
    event.preventDefault();
    onFailure(event.message);
  };
  worker.onmessage = ({ data }) => {
    // This tab has just had the storage, so it is neither forbidden nor another tab's.
    const isClosed =
      data.failure === "storage_closed" || (isRestart && ["storage_forbidden", "other_tab"].includes(data.failure));
    if (data.ready) {
      isReady = true;
      if (invitation) invite(invitation);
      requests.connect((message) => worker.postMessage(message, message.request && [message.request.body.buffer]));
      onReady();
    } else if (isClosed && ++restarts <= MOST_RESTARTS) restart(data.savedUpTo);
    else if (data.failure) onFailure(isClosed ? "storage_closed" : data.failure);
    else requests.hear(data);
  };
}

// Tells the app which table is open to guests, and who is connected. A new worker hears it first.
export function invite(latest) {
  invitation = latest;
  if (isReady) worker.postMessage({ invitation });
}

const untilInView = () =>
  new Promise((resolve) =>
    document.hidden ? document.addEventListener("visibilitychange", resolve, { once: true }) : resolve(),
  );

// To the games, closed storage is the same as a killed browser: a new worker finds every commit
// whole, and SQLite takes back the one that was under way. What the old one made of it is not heard.
function restart(savedUpTo) {
  endWorker();
  untilInView().then(() => launch(true));
  requests.cutOff(savedUpTo);
}
