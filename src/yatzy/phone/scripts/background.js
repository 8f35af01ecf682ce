// While the app runs: fetching the rest of it, and looking for a newer release.

import { memory } from "./memory.js";
import { tell } from "./notices.js";
import { completeCurrent, fetchNext, hasNext } from "./releases.js";

const FIRST_RETRY_MS = 3000;
const CHECK_FOR_UPDATE_MS = 3600_000;

const faultOf = (promise) =>
  promise.then(
    () => null,
    (error) => error,
  );

// Gives whether all went well.
async function fetchWhatIsMissing(update) {
  const missing = await faultOf(completeCurrent());
  memory.isOfflineReady = !missing;
  tell({ offline: missing ? "incomplete" : "ready" });
  const fault = (await faultOf(fetchNext())) ?? missing;
  const isUpdateReady = await hasNext();
  // A host that has a newer release rightly lacks this one's files.
  const hasWrongFiles = !isUpdateReady && fault?.message === "wrong_files";
  tell({ update: isUpdateReady && update, hasWrongFiles });
  return !fault;
}

// `update` switches to the newer release. After each failure the wait doubles, to spare the data plan.
export function fetchInBackground(update) {
  let fetching = Promise.resolve();
  let timer;
  function attempt(retryMs = FIRST_RETRY_MS) {
    fetching = fetching.then(async () => {
      clearTimeout(timer);
      const isDone = await fetchWhatIsMissing(update);
      timer = isDone
        ? setTimeout(() => attempt(), CHECK_FOR_UPDATE_MS)
        : setTimeout(() => attempt(2 * retryMs), Math.min(retryMs, CHECK_FOR_UPDATE_MS));
    });
  }
  addEventListener("online", () => attempt());
  attempt();
}
