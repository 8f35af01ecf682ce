// What the shell knows between visits. Games are never kept here.

import { createStore, get, set, update } from "idb-keyval";

// All that is under one address shares its storage, so each copy of the site names its own.
export const SITE = new URL(".", location.href);

// What must outlive a killed browser: the releases "current" and "next", pictures of the last
// "screen" and the "start" page, the table that it is "hosting", and the "seed" of its keys.
let store;
const connect = () => (store = createStore(`yatzy ${SITE.pathname}`, "facts"));
// Safari can drop a connection without telling, so whatever fails is tried on a new one.
async function lasting(use) {
  try {
    return await use(store ?? connect());
  } catch {
    return use(connect());
  }
}
// What cannot be read counts as forgotten.
export const recall = (name) => lasting((facts) => get(name, facts)).catch(() => {});
export const remember = (name, value) => lasting((facts) => set(name, value, facts));

// What is stored, or else `fresh`. It is one transaction, so a failed read overwrites nothing.
export async function recallOrKeep(name, fresh) {
  let kept = fresh;
  await lasting((facts) => update(name, (stored) => (kept = stored ?? fresh), facts)).catch(() => {});
  return kept;
}

// A browser that forbids storage throws; nothing is then remembered.
const factsIn = (storage) =>
  new Proxy(
    {},
    {
      get(_, name) {
        try {
          return JSON.parse(self[storage].getItem(SITE.pathname + name)) ?? undefined;
        } catch {}
      },
      set(_, name, value) {
        try {
          self[storage].setItem(SITE.pathname + name, JSON.stringify(value ?? null));
        } catch {}
        return true;
      },
    },
  );

// Small facts, such as the language, and those that last as long as the tab's history.
export const memory = factsIn("localStorage");
export const tabMemory = factsIn("sessionStorage");
