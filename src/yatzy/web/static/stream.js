// One stream of updates while the page is in view, reopened whenever it may have died.

// The server beats every ten seconds.
const SILENCE_MS = 25_000;
const RETRY_MS = 1000;

export function follow({ signal, fetch, navigate, address, listen, later }, table, { onState, onTouch }) {
  let connection, timer;

  function close() {
    if (connection) connection.abort();
    clearTimeout(timer);
  }

  function heard() {
    onTouch(true);
    clearTimeout(timer);
    timer = later(SILENCE_MS, lost);
  }

  function lost() {
    close();
    onTouch(false);
    timer = later(RETRY_MS, open);
  }

  function open() {
    close();
    // A browser has six connections to a host for all its tabs, so hidden ones let go.
    if (document.hidden) return;
    connection = new AbortController();
    timer = later(SILENCE_MS / 4, lost);
    read(connection.signal);
  }

  async function read(closing) {
    const options = { headers: { Accept: "text/event-stream" }, cache: "no-store", signal: closing };
    try {
      const response = await fetch(`${table}/live${address().search}`, options).catch(() => {});
      if (!response || closing.aborted) return;
      // The table is gone, and its page says why.
      if (response.status === 404) navigate();
      if (!response.ok) return;
      let states = 0;
      for await (const { type, data } of serverSentEvents(response.body)) {
        if (closing.aborted) return;
        heard();
        if (type === "message") onState(JSON.parse(data), ++states === 1);
      }
    } finally {
      if (!closing.aborted) lost();
    }
  }

  listen(document, "visibilitychange", open);
  listen(window, "pageshow", (event) => event.persisted && open());
  listen(window, "pagehide", close);
  listen(window, "online", open);
  listen(window, "offline", lost);
  signal.addEventListener("abort", close);
  open();
}

// The app's events each have one line of data, and may be cut anywhere on their way here.
// A stream that breaks just ends.
async function* serverSentEvents(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const events = (unfinished + decoder.decode(value, { stream: true })).split("\n\n");
    unfinished = events.pop();
    for (const event of events) {
      const fields = /^(?:event: (\w+)\n)?data: (.*)$/s.exec(event);
      if (fields) yield { type: fields[1] || "message", data: fields[2] };
    }
  }
}
