// Opening one table to other phones. Each guest's requests go to the app, marked as that guest's.

import STYLES from "built:styles";
import { fetchFromApp, invite } from "../connection.js";
import { recall, remember } from "../memory.js";
import { tell } from "../notices.js";
import { hostKeys } from "./keys.js";
import { newLine } from "./line.js";
import { joinRelays } from "./relays.js";

// So that the app does not call the relays again next week, unasked.
const UNUSED_MS = 12 * 3600_000;
const CHECK_MS = 1000;
const CALL_MS = 45_000;
const PATIENCE_MS = 8000;
const MOST_LINES = 24;
// The app has one thread, so this bounds how long a guest can keep the host's own taps waiting.
const MOST_REQUESTS = 24;

let closeTable, isStopped;
let switching = Promise.resolve();

// Switching takes a moment, and a double tap must not open two tables.
function closeAndThen(open) {
  const switched = switching.then(async () => {
    closeTable?.();
    closeTable = null;
    if (!isStopped) closeTable = await open();
  });
  switching = switched.catch(() => {});
  return switched;
}

// Opens `table` in place of any other, or without one shuts all guests out. It holds after a restart.
export const switchPhones = (table) =>
  closeAndThen(async () => {
    await noteUse(table);
    return table && openTable(table);
  });

export const isHosting = () => Boolean(closeTable);

export const resumeHosting = () =>
  closeAndThen(async () => {
    const { table, usedAt } = (await recall("hosting")) ?? {};
    if (table && Date.now() - usedAt < UNUSED_MS) return openTable(table, usedAt);
  });

// For good, since the app has stopped.
export function stopHosting() {
  isStopped = true;
  closeAndThen();
}

// Without room for the note, the host presses the button again after a restart.
const noteUse = (table) => remember("hosting", { table, usedAt: Date.now() }).catch(() => {});

async function openTable(table, usedAt = Date.now()) {
  const { secret, sign } = await hostKeys(table);
  const [lines, tokens] = [new Map(), new Map()];
  const leaving = new AbortController();
  let [calledAt, reachedAt, hasNetwork] = [Date.now(), Date.now(), true];

  function tellApp() {
    invite({ table, secret, hasNetwork, tokens: [...tokens.values()] });
    tell({ guestsAt: tokens.size ? `/t/${table}` : null });
  }

  // Guests who are waiting then try at once.
  const greeting = () => ({ isHere: true });

  // It also makes a dead socket show itself.
  function call() {
    calledAt = Date.now();
    relays.say(greeting());
  }

  function admit(id) {
    const asking = new Map();
    const line = newLine({
      signal: async ({ type, sdp }) => relays.say({ to: id, offer: { type, sdp }, proof: await sign(id + sdp) }),
      onOpen: () => line.send({ styles: STYLES }),
      onMessage(message) {
        if (tokens.has(id)) return serve(line, asking, tokens.get(id), message);
        tokens.set(id, String(message.token));
        noteUse(table);
        tellApp();
      },
      onClose() {
        for (const each of asking.values()) each.abort();
        lines.delete(id);
        if (!tokens.delete(id) || leaving.signal.aborted) return;
        tellApp();
        // It may be this phone that has changed network.
        relays.retryNow();
        call();
      },
    });
    lines.set(id, line);
    line.offer();
  }

  function hear({ from: id, answer }) {
    if (typeof id !== "string" || leaving.signal.aborted) return;
    if (answer) lines.get(id)?.hear(answer);
    else if (lines.has(id)) lines.get(id).signalAgain();
    else if (lines.size < MOST_LINES) admit(id);
  }

  function check() {
    const now = Date.now();
    if (tokens.size) usedAt = now;
    if (now - usedAt > UNUSED_MS) return switchPhones();
    if (now - calledAt > CALL_MS) call();
    if (relays.isReached()) reachedAt = now;
    const isReachedLately = now - reachedAt < PATIENCE_MS;
    if (hasNetwork === isReachedLately) return;
    hasNetwork = isReachedLately;
    tellApp();
  }

  function comeBack() {
    if (document.hidden) return;
    reachedAt = hasNetwork ? Date.now() : reachedAt;
    relays.reopen();
  }

  const relays = await joinRelays(secret, { onMessage: hear, greeting });
  const checking = setInterval(check, CHECK_MS);
  addEventListener("online", comeBack, { signal: leaving.signal });
  document.addEventListener("visibilitychange", comeBack, { signal: leaving.signal });
  tellApp();
  tell({ shutOut: () => switchPhones() });
  return () => {
    leaving.abort();
    clearInterval(checking);
    relays.leave();
    for (const line of lines.values()) line.close();
    invite({});
    tell({ shutOut: null, guestsAt: null });
  };
}

// `asking` has a way to hang up each of the guest's requests that are under way. Any fault ends
// the line, and the guest's page then asks again as after any other break.
async function serve(line, asking, guest, { id, request }) {
  if (!request) return asking.get(id)?.abort();
  if (asking.has(id) || asking.size >= MOST_REQUESTS) return line.close();
  const { signal } = asking.set(id, new AbortController()).get(id);
  try {
    const { url, method, headers, body } = request;
    // A request that is hung up keeps its place until it is answered, since the app still works on it.
    const response = await fetchFromApp(url, { method, headers, body: body ? String(body) : undefined, guest });
    line.send({ id, status: response.status, headers: [...response.headers] });
    const toGuest = new WritableStream({ write: (text) => line.send({ id, text }) });
    await response.body?.pipeThrough(new TextDecoderStream(), { signal }).pipeTo(toGuest);
    line.send({ id });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    asking.delete(id);
  }
}
