// Fetching the app while the person looks at its first pages.

import { tabMemory } from "./memory.js";
import { tell } from "./notices.js";
import { belongsTo, install, reloadForGood } from "./releases.js";
import { showSplash, showsSplash } from "./splash.js";
import { element, text } from "./words.js";

const RETRY_MS = 3000;

// Gives the release, once a game can begin.
export async function firstVisit() {
  const bar = element("progress", { value: 0, ariaLabel: text("fetching") });
  let interruptedAt, said;
  function showProgress(done) {
    bar.value = done;
    if (done > interruptedAt) interruptedAt = undefined;
    const key = interruptedAt === undefined ? "fetching" : "interrupted";
    document.documentElement.dataset.waking = text(key === "fetching" ? "fetched" : key, {
      percent: Math.floor(100 * done),
    });
    if (key === said) return;
    said = key;
    tell({ download: { key, bar } });
    if (showsSplash()) showSplash(key, bar);
  }
  showProgress(0);
  for (;;) {
    try {
      const release = await install(showProgress);
      if (await belongsTo(release)) return release;
      break;
    } catch (error) {
      // A service worker that cannot be fetched gives a TypeError. Waiting mends nothing else.
      if (!(error instanceof TypeError || error.message === "interrupted")) throw error;
      interruptedAt = bar.value;
      showProgress(bar.value);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  // A browser that is told to pass its service workers by would reload for ever.
  const reloads = (history.state?.reloads ?? 0) + 1;
  if (reloads > 3) throw new Error("storage_forbidden");
  history.replaceState({ ...history.state, reloads }, "");
  tabMemory.hasLostTap = Boolean(document.querySelector("[aria-busy]"));
  await reloadForGood();
}
