// The page's line to the app in its worker, in the shape of `fetch`.

import { language } from "./words.js";

// Without a visit to the background in between.
const MOST_RESTARTS = 3;

const open = new Map();
let worker, running, onFailure, isStopped;
let lastId = 0;
let restarts = 0;

// A request that a restart of the app has cut off, and that cannot be sent again unasked.
export class CutOff extends Error {}

// Resolves when the app takes requests. `listener` hears if it cannot start, or stops.
export function startApp(listener) {
  onFailure = listener;
  document.addEventListener("visibilitychange", () => (restarts = 0));
  running = launch();
  return running;
}

export function stopApp() {
  isStopped = true;
  endWorker();
}

function endWorker() {
  if (!worker) return;
  worker.onmessage = worker.onerror = null;
  worker.terminate();
}

const launch = (isRestart) =>
  new Promise((resolve) => {
    if (isStopped) return;
    worker = new Worker("app_worker.js", { type: "module" });
    worker.postMessage({ device: { platform: navigator.platform, maxTouchPoints: navigator.maxTouchPoints } });
    worker.onerror = (event) => onFailure(event.message);
    worker.onmessage = ({ data }) => {
      // This tab has just had the storage, so it is neither forbidden nor another tab's.
      const isClosed =
        data.failure === "storage_closed" || (isRestart && ["storage_forbidden", "other_tab"].includes(data.failure));
      if (data.ready) resolve();
      else if (isClosed && ++restarts <= MOST_RESTARTS) resolve(restart(data.savedUpTo));
      else if (data.failure) onFailure(isClosed ? "storage_closed" : data.failure);
      else open.get(data.id)?.(data);
    };
  });

const untilInView = () =>
  new Promise((resolve) =>
    document.hidden ? document.addEventListener("visibilitychange", resolve, { once: true }) : resolve(),
  );

// To the games, closed storage is the same as a killed browser: a new worker finds every commit
// whole, and SQLite takes back the one that was under way. What the old one made of it is not heard.
function restart(savedUpTo) {
  endWorker();
  running = untilInView().then(() => launch(true));
  for (const [id, hear] of [...open]) hear({ isCutOff: true, mayBeSaved: id <= savedUpTo });
  return running;
}

// `url` is one of the app's own, such as /t/1f3a/live.
export async function fetchFromApp(url, options = {}) {
  const request = new Request(new URL(url, location.origin), options);
  const { pathname, search } = new URL(request.url);
  const body = new Uint8Array(await request.arrayBuffer());
  const headers = [...request.headers, ["accept-language", language()], ["host", location.host]];
  const { signal } = options;
  await running;
  const id = ++lastId;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    let stream, isAnswered;
    const hangUp = () => open.delete(id) && worker.postMessage({ id });
    const chunks = new ReadableStream({ start: (controller) => (stream = controller), cancel: hangUp });
    function abort() {
      if (hangUp()) stream.error(signal.reason);
      reject(signal.reason);
    }
    signal?.addEventListener("abort", abort);
    open.set(id, ({ status, headers, chunk, isCutOff, mayBeSaved }) => {
      isAnswered ||= Boolean(status);
      if (status) return resolve(new Response([204, 304].includes(status) ? null : chunks, { status, headers }));
      if (chunk) return stream.enqueue(chunk);
      open.delete(id);
      signal?.removeEventListener("abort", abort);
      if (!isCutOff) stream.close();
      else if (isAnswered) stream.error(new CutOff());
      else if (mayBeSaved && request.method !== "GET") reject(new CutOff());
      else resolve(fetchFromApp(url, options));
    });
    worker.postMessage({ id, request: { method: request.method, url: pathname + search, headers, body } }, [
      body.buffer,
    ]);
  });
}
