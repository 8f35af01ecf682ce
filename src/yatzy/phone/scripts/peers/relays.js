// Where phones find each other: short messages through Nostr relays, which can read none of them.

import SERVERS from "built:servers";
import { schnorr } from "@noble/secp256k1";
import { fromHex, hash, toHex } from "./keys.js";

// Relays pass an event of a kind from 20000 to 29999 on, and do not keep it.
const KIND = 25050;
// Many relays refuse such an event if it is a minute old, and a phone's clock may be behind.
const AHEAD_S = 120;
const OPENING_MS = 15_000;
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;
const URGENT_RETRY_MS = 5000;
const MOST_REMEMBERED = 1000;

// `onMessage` hears what anyone else with the secret says, once. `greeting` gives what to say
// through each relay that is reached.
export async function joinRelays(secret, { onMessage, greeting }) {
  const topic = toHex(await hash(`topic ${secret}`));
  const key = await crypto.subtle.importKey("raw", await hash(`key ${secret}`), "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  const author = schnorr.keygen();
  const seen = new Set();

  async function hear(event) {
    if (seen.has(event.content)) return;
    const sealed = fromHex(event.content);
    if (seen.size > MOST_REMEMBERED) seen.clear();
    seen.add(event.content);
    const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, 12) }, key, sealed.slice(12));
    await onMessage(JSON.parse(new TextDecoder().decode(plain)));
  }

  async function say(message, through = relays) {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const plain = new TextEncoder().encode(JSON.stringify(message));
    const content = toHex(iv) + toHex(new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plain)));
    seen.add(content);
    const [pubkey, tags] = [toHex(author.publicKey), [["x", topic]]];
    const created_at = Math.floor(Date.now() / 1000) + AHEAD_S;
    const id = await hash(JSON.stringify([0, pubkey, created_at, KIND, tags, content]));
    const sig = toHex(await schnorr.signAsync(id, author.secretKey));
    const event = { id: toHex(id), pubkey, created_at, kind: KIND, tags, content, sig };
    for (const relay of through) relay.send(["EVENT", event]);
  }

  const isReached = () => relays.some((relay) => relay.isReached());
  // A filter by time would drop the messages of a phone whose clock is behind. With a limit of 0,
  // not every relay says when its stored events have ended.
  const filter = { kinds: [KIND], "#x": [topic], limit: 1 };
  const relays = SERVERS.relays.map((url) => {
    const relay = subscribe(url, filter, {
      onSubscribed: () => say(greeting(), [relay]),
      // Anyone can send anything to a public relay.
      onEvent: (event) => hear(event).catch(() => {}),
      isUrgent: () => !isReached(),
    });
    return relay;
  });

  return {
    say,
    isReached,
    retryNow: () => relays.map((relay) => relay.retryNow()),
    // A phone that has been locked may have sockets that are dead and look open.
    reopen: () => relays.map((relay) => relay.open()),
    leave: () => relays.map((relay) => relay.close()),
  };
}

// A relay answers all that it is sent. One that is silent has a dead socket, as after a change of network.
function subscribe(url, filter, { onSubscribed, onEvent, isUrgent }) {
  let socket, deadline, retry, isSubscribed, isReached;
  let retryMs = FIRST_RETRY_MS;

  function close() {
    clearTimeout(deadline);
    clearTimeout(retry);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = deadline = retry = isSubscribed = isReached = null;
  }

  function fail() {
    close();
    retry = setTimeout(open, isUrgent() ? Math.min(retryMs, URGENT_RETRY_MS) : retryMs);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  }

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    deadline ??= setTimeout(fail, ANSWER_MS);
  }

  function hear([type, , body]) {
    clearTimeout(deadline);
    deadline = null;
    if (type === "CLOSED") fail();
    else if (type === "OK") isReached = body === true;
    else if (type === "EOSE") {
      isSubscribed = true;
      onSubscribed();
    } else if (type === "EVENT" && isSubscribed) {
      // What came before was stored, and is about phones that have long since left.
      isReached = true;
      onEvent(body);
    }
    if (isReached) retryMs = FIRST_RETRY_MS;
  }

  function open() {
    close();
    socket = new WebSocket(url);
    deadline = setTimeout(fail, OPENING_MS);
    socket.onopen = () => send(["REQ", "table", filter]);
    socket.onclose = fail;
    socket.onmessage = ({ data }) => {
      try {
        hear(JSON.parse(data));
      } catch {
        fail();
      }
    };
  }

  open();
  return { send, open, close, isReached: () => isReached, retryNow: () => retry && open() };
}
