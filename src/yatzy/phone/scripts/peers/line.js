// A direct line between the host's phone and one guest's, which carries JSON.

import SERVERS from "built:servers";

const BEAT_MS = 1000;
// A locked or killed phone says no goodbye, and WebRTC takes half a minute to give up on it.
const SILENCE_MS = 5000;
const OPENING_MS = 10_000;
// Addresses are found in bursts, and each burst is sent as one.
const BURST_MS = 25;
// A guest knocks at each relay, and one answer goes through them all.
const REPEAT_MS = 1000;
// Every browser takes a piece of this size.
const PIECE_BYTES = 16_000;
const LONGEST_MESSAGE = 1_000_000;

// `signal` must get a description of this end to the other's `hear`. Each has all addresses so far,
// so they may be lost, repeated or out of order.
export function newLine({ signal, onOpen, onMessage, onClose }) {
  const connection = new RTCPeerConnection({ iceServers: SERVERS.ice });
  const channel = connection.createDataChannel("yatzy", { negotiated: true, id: 0 });
  channel.binaryType = "arraybuffer";
  const decoder = new TextDecoder();
  let [unfinished, deadline] = ["", Date.now() + OPENING_MS];
  let signalling, signalledAt, hasHeard, isClosed;
  const isOpen = () => channel.readyState === "open";

  function close() {
    if (isClosed) return;
    isClosed = true;
    clearInterval(beating);
    removeEventListener("pagehide", close);
    connection.close();
    onClose();
  }

  // Whatever goes wrong, or is sent that should not be, ends the line. The guest then makes a new one.
  async function orClose(work) {
    try {
      if (!isClosed) await work();
    } catch {
      close();
    }
  }

  const write = (text) =>
    orClose(() => {
      const bytes = new TextEncoder().encode(`${text}\n`);
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) channel.send(bytes.slice(at, at + PIECE_BYTES));
    });

  function read(data) {
    deadline = Date.now() + SILENCE_MS;
    const messages = (unfinished + decoder.decode(data, { stream: true })).split("\n");
    if (messages[0].length > LONGEST_MESSAGE) return close();
    unfinished = messages.pop();
    for (const message of messages) if (message) orClose(() => onMessage(JSON.parse(message)));
  }

  function signalSoon() {
    clearTimeout(signalling);
    signalledAt = Date.now();
    signalling = setTimeout(() => isClosed || isOpen() || signal(connection.localDescription), BURST_MS);
  }

  async function hear({ type, sdp }) {
    if (hasHeard) {
      const add = ([candidate]) => connection.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {});
      return [...sdp.matchAll(/candidate:.*/g)].forEach(add);
    }
    hasHeard = true;
    await connection.setRemoteDescription({ type, sdp });
    if (type === "offer") await describe();
  }

  const describe = () => connection.setLocalDescription().then(signalSoon);
  const beating = setInterval(() => (Date.now() > deadline ? close() : isOpen() && write("")), BEAT_MS);
  addEventListener("pagehide", close);
  connection.onicecandidate = ({ candidate }) => candidate && signalSoon();
  channel.onmessage = ({ data }) => orClose(() => read(data));
  channel.onclose = close;
  channel.onopen = () => {
    deadline = Date.now() + SILENCE_MS;
    onOpen();
  };

  return {
    offer: () => orClose(describe),
    hear: (description) => orClose(() => hear(description)),
    signalAgain: () => Date.now() - signalledAt > REPEAT_MS && signalSoon(),
    send: (message) => write(JSON.stringify(message)),
    close,
  };
}
