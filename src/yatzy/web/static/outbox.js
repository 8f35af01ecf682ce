// Commands on their way to the server. Each is sent until it is answered, across reloads too;
// its id makes the server apply it once.

const RETRY_MS = 1000;
const PATIENCE_MS = 6000;
const STREAM_MS = 400;

// `crypto.randomUUID` is missing on a home network's plain http.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  constructor(page, url, { onAnswer, onDelay }) {
    Object.assign(this, { page, url, onAnswer, onDelay });
    this.waiting = remembered(url);
  }

  // The table's stream has brought this version.
  heard(version) {
    this.streamed = version;
    this.isStreamLate = false;
    this.onHeard?.();
  }

  send(route, command, version) {
    this.waiting.push({ route, body: { ...command, id: newId(), version } });
    remember(this.url, this.waiting);
    if (this.waiting.length === 1) this.drain();
  }

  async drain() {
    while (this.waiting.length) {
      let answer = await this.deliver(this.waiting[0], this.isStreamLate);
      // The stream may be dead, or held up by a proxy. Sent again, a command just gives the table.
      if (!(answer.error || answer.html || (await this.isStreamed(answer.version)))) {
        this.isStreamLate = true;
        answer = await this.deliver(this.waiting[0], true);
      }
      // What was queued behind a refused command counted on it.
      const [sent] = this.waiting.splice(0, answer.error ? Infinity : 1);
      remember(this.url, this.waiting);
      const isLast = !this.waiting.length;
      this.onAnswer(answer, sent.body);
      if (isLast) return;
    }
  }

  isStreamed(version) {
    return new Promise((resolve) => {
      this.onHeard = () => this.streamed >= version && resolve(true);
      this.onHeard();
      this.page.later(STREAM_MS, () => resolve(false));
    });
  }

  async deliver({ route, body }, wantsTable) {
    const { fetch, later, pause, unlessLeft } = this.page;
    for (;;) {
      const patience = new AbortController();
      const timers = [later(RETRY_MS, this.onDelay), later(PATIENCE_MS, () => patience.abort())];
      try {
        // Leaving the page does not call the request back, for the tap must still count.
        const request = fetch(`${this.url}/${route}${wantsTable ? "?draw" : ""}`, {
          method: "POST",
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify(body),
          signal: patience.signal,
        });
        return await unlessLeft(request.then((response) => response.json()));
      } catch {
        this.onDelay();
      } finally {
        timers.forEach(clearTimeout);
      }
      await pause(RETRY_MS);
    }
  }
}

// A browser that forbids storage throws; the commands then last as long as the page.
function remembered(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? [];
  } catch {
    return [];
  }
}

function remember(key, waiting) {
  try {
    sessionStorage.setItem(key, JSON.stringify(waiting));
  } catch {}
}
