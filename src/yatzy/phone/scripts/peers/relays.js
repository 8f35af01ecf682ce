// Where phones find each other: short messages through Nostr relays, which can read none of them.

import SERVERS from "built:servers";
import { schnorr } from "@noble/secp256k1";
import { fromHex, hash, toHex } from "./keys.js";

// Relays pass an event of a kind from 20000 to 29999 on, and do not keep it.
const KIND = 25050;
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;
const URGENT_RETRY_MS = 5000;
const MOST_REMEMBERED = 1000;

// `onMessage` hears what anyone else with the secret says, once. `onOpen` hears of each relay that is reached.
export async function joinRelays(secret, { onMessage, onOpen }) {
  const topic = toHex(await hash(`topic ${secret}`));
  const key = await crypto.subtle.importKey("raw", await hash(`key ${secret}`), "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  const author = schnorr.keygen();
  const seen = new Set();

  async function hear(data) {
    const [type, , event] = JSON.parse(data);
    if (type !== "EVENT" || seen.has(event.content)) return;
    const sealed = fromHex(event.content);
    if (seen.size > MOST_REMEMBERED) seen.clear();
    seen.add(event.content);
    const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, 12) }, key, sealed.slice(12));
    await onMessage(JSON.parse(new TextDecoder().decode(plain)));
  }

  async function say(message) {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const plain = new TextEncoder().encode(JSON.stringify(message));
    const content = toHex(iv) + toHex(new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plain)));
    seen.add(content);
    const [pubkey, created_at, tags] = [toHex(author.publicKey), Math.floor(Date.now() / 1000), [["x", topic]]];
    const id = await hash(JSON.stringify([0, pubkey, created_at, KIND, tags, content]));
    const sig = toHex(await schnorr.signAsync(id, author.secretKey));
    const event = { id: toHex(id), pubkey, created_at, kind: KIND, tags, content, sig };
    for (const relay of relays) relay.send(["EVENT", event]);
  }

  const isReached = () => relays.some((relay) => relay.isReached());
  // A filter by time would drop the messages of a phone whose clock is a little behind.
  const filter = { kinds: [KIND], "#x": [topic], limit: 0 };
  const relays = SERVERS.relays.map((url) =>
    keepOpen(url, {
      onOpen(send) {
        send(["REQ", "table", filter]);
        onOpen();
      },
      isUrgent: () => !isReached(),
      // Anyone can send anything to a public relay.
      onData: (data) => hear(data).catch(() => {}),
    }),
  );

  return {
    say,
    isReached,
    retryNow: () => relays.map((relay) => relay.retryNow()),
    leave: () => relays.map((relay) => relay.close()),
  };
}

// A relay answers all that it is sent. One that is silent has a dead socket, as after a change of network.
function keepOpen(url, { onOpen, onData, isUrgent }) {
  let socket, deadline, retry, isReached;
  let retryMs = FIRST_RETRY_MS;

  function close() {
    clearTimeout(deadline);
    clearTimeout(retry);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = deadline = retry = isReached = null;
  }

  function fail() {
    close();
    retry = setTimeout(open, isUrgent() ? Math.min(retryMs, URGENT_RETRY_MS) : retryMs);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  }

  const expectAnswer = () => (deadline ??= setTimeout(fail, ANSWER_MS));

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    expectAnswer();
  }

  function open() {
    close();
    socket = new WebSocket(url);
    expectAnswer();
    socket.onopen = () => onOpen(send);
    socket.onclose = fail;
    socket.onmessage = ({ data }) => {
      clearTimeout(deadline);
      deadline = null;
      // It has ended the subscription, or takes nothing from strangers.
      if (/^\[\s*"(CLOSED"|OK",\s*"\w*",\s*false)/.test(data)) return fail();
      if (/^\[\s*"(EVENT|OK)"/.test(data)) [isReached, retryMs] = [true, FIRST_RETRY_MS];
      onData(data);
    };
  }

  open();
  return { send, close, isReached: () => isReached, retryNow: () => retry && open() };
}
