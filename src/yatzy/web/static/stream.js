// One stream of updates while the page is in view, reopened whenever it may have died.

// The server beats every ten seconds.
const SILENCE_MS = 25_000;
const RETRY_MS = 1000;

async function reloadIfGone(table) {
  const answer = await fetch(`/api/tables/${table.split("/").pop()}`).catch(() => {});
  if (answer && answer.status === 404) location.reload();
}

export function follow(table, { onState, onTouch }) {
  let source, timer;
  const close = () => source && source.close();

  function reopenIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(open, ms);
  }

  function heard() {
    onTouch(true);
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    close();
    onTouch(false);
    reopenIn(RETRY_MS);
  }

  function open() {
    close();
    clearTimeout(timer);
    // A browser has six connections to a host for all its tabs, so hidden ones let go.
    if (document.hidden) return;
    source = new EventSource(`${table}/live${location.search}`);
    let messages = 0;
    source.onmessage = (event) => {
      heard();
      onState(JSON.parse(event.data), ++messages === 1);
    };
    source.addEventListener("heartbeat", heard);
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) reloadIfGone(table);
      lost();
    };
    timer = setTimeout(lost, SILENCE_MS / 4);
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("pagehide", close);
  addEventListener("online", open);
  addEventListener("offline", lost);
  open();
}
