// One stream of updates while the page is in view, reopened whenever it may have died.

// The server beats every ten seconds.
const SILENCE_MS = 25_000;
const RETRY_MS = 1000;

export function follow(url, { onState, onTouch, onRefusal }) {
  let source, timer;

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
    source?.close();
    onTouch(false);
    reopenIn(RETRY_MS);
  }

  function open() {
    source?.close();
    clearTimeout(timer);
    // A browser has six connections to a host for all its tabs, so hidden ones let go.
    if (document.hidden) return;
    source = new EventSource(url);
    let messages = 0;
    source.onmessage = (event) => {
      heard();
      onState(JSON.parse(event.data), ++messages === 1);
    };
    source.addEventListener("heartbeat", heard);
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) onRefusal();
      lost();
    };
    timer = setTimeout(lost, SILENCE_MS / 4);
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("pagehide", () => source?.close());
  addEventListener("online", open);
  addEventListener("offline", lost);
  open();
}
