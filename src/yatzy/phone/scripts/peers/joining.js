// A guest's way to the host: it finds the host's phone, and finds it again after every break.

import { Requests } from "../requests.js";
import { isSignedByHost, ownKey, toHex } from "./keys.js";
import { newLine } from "./line.js";
import { joinRelays } from "./relays.js";

const FIRST_KNOCK_MS = 1500;
const LAST_KNOCK_MS = 30_000;
const PATIENCE_MS = 7000;
const ROUTE_MS = 4000;
const CHECK_MS = 500;
// More than the host takes, so that it refuses a longer body in words, and the line can carry it.
const MOST_BODY_BYTES = 100_000;

// Taps pile up while the host is away, and it hangs up on a guest who sends many at once.
const requests = new Requests(8);
export const fetchFromHost = requests.fetch;

// `onStyles` is given the host's styles. `onTrouble` hears why there is no connection, and null
// once there is.
export async function reachHost(secret, { onStyles, onTrouble }) {
  // Each table gets a token of its own, so no host learns what this phone is known by elsewhere.
  const token = toHex(await ownKey(`guest ${secret}`));
  let relays, line, attempt, knocking, knockMs, trouble;
  // When the search for the host began, when its latest attempt did, and when the host answered that.
  let soughtAt, triedAt, heardAt;

  function post({ id, request }) {
    const body = new TextDecoder().decode(request?.body.slice(0, MOST_BODY_BYTES));
    line.send({ id, request: request && { ...request, body } });
  }

  const greeting = () => ({ from: attempt });

  async function knock() {
    clearTimeout(knocking);
    if (!soughtAt || document.hidden) return;
    knocking = setTimeout(knock, knockMs);
    knockMs = Math.min(2 * knockMs, LAST_KNOCK_MS);
    if (line) line.signalAgain();
    else (await relays)?.say(greeting());
  }

  function knockNow() {
    knockMs = FIRST_KNOCK_MS;
    knock();
  }

  async function hear({ isHere, to, offer, proof }) {
    if (isHere && !line) return knockNow();
    // A new attempt may begin while the signature is checked.
    if (to !== attempt || !(await isSignedByHost(secret, to + offer.sdp, proof)) || to !== attempt) return;
    heardAt ??= Date.now();
    const signal = async (answer) => (await relays)?.say({ from: to, answer });
    line ??= newLine({ signal, onOpen, onMessage, onClose });
    line.hear({ type: "offer", sdp: offer.sdp });
  }

  function onOpen() {
    relays.then((joined) => joined.leave());
    relays = soughtAt = null;
    line.send({ token });
    check();
  }

  function onMessage({ styles, id, status, headers, text }) {
    const chunk = typeof text === "string" && new TextEncoder().encode(text);
    if (!styles) return requests.hear({ id, status, headers, chunk });
    onStyles(styles);
    requests.connect(post);
  }

  function onClose() {
    requests.cutOff(Infinity);
    seek();
  }

  function seek() {
    [line, attempt, triedAt, heardAt] = [null, crypto.randomUUID(), Date.now(), null];
    if (!soughtAt) [soughtAt, knockMs] = [Date.now(), FIRST_KNOCK_MS];
    relays ??= joinRelays(secret, { onMessage: hear, greeting });
    knock();
  }

  async function cause() {
    if (!soughtAt || Date.now() - soughtAt < PATIENCE_MS) return null;
    if (Date.now() - (heardAt ?? triedAt) < ROUTE_MS) return trouble;
    if (heardAt) return "no_route";
    return (await relays).isReached() ? "no_host" : "no_relay";
  }

  async function check() {
    const found = await cause();
    if (found !== trouble) onTrouble(found);
    trouble = found;
  }

  async function comeBack() {
    if (!soughtAt || document.hidden) return;
    soughtAt = Date.now();
    knockNow();
    (await relays)?.reopen();
  }

  addEventListener("online", comeBack);
  document.addEventListener("visibilitychange", comeBack);
  setInterval(check, CHECK_MS);
  seek();
}
