// `fetch` over messages: to the app in its worker, or to the app on the host's phone.

import { language } from "./words.js";

// A request that lost its connection, and that cannot be sent again unasked.
export class CutOff extends Error {}

// Out go `{ id, request }`, and `{ id }` to hang up. Back come `{ id, status, headers }`, any number
// of `{ id, chunk }`, and `{ id }` at the end.
export class Requests {
  // By id: who hears the answer to each request, and the requests that wait for a connection.
  #open = new Map();
  #unsent = new Map();
  #lastId = 0;
  #post;
  #mostUnderWay;

  constructor(mostUnderWay = Infinity) {
    this.#mostUnderWay = mostUnderWay;
  }

  // Without `post`, requests wait.
  connect(post) {
    this.#post = post;
    this.#sendUnsent();
  }

  hear(message) {
    this.#open.get(message.id)?.(message);
  }

  // No answer will come to what has been sent. Those after `savedUpTo` have changed nothing.
  cutOff(savedUpTo) {
    this.#post = null;
    for (const id of [...this.#open.keys()]) {
      if (!this.#unsent.has(id)) this.hear({ id, isCutOff: true, mayBeSaved: id <= savedUpTo });
    }
  }

  #sendUnsent() {
    for (const [id, request] of this.#unsent) {
      if (!this.#post || this.#open.size - this.#unsent.size >= this.#mostUnderWay) return;
      this.#unsent.delete(id);
      this.#post({ id, request });
    }
  }

  // `url` is one of the app's own, such as /t/1f3a/live. `options.guest` is the token of another
  // phone, if it is that phone which asks.
  fetch = async (url, options = {}) => {
    const request = new Request(new URL(url, location.origin), options);
    const { pathname, search } = new URL(request.url);
    // Reading a body takes until after the next frame, which a tap need not wait for.
    const { signal, guest, body: text = "" } = options;
    const body =
      typeof text === "string" ? new TextEncoder().encode(text) : new Uint8Array(await request.arrayBuffer());
    const headers = [...request.headers, ["accept-language", language()], ["host", location.host]];
    const id = ++this.#lastId;
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      let stream, isAnswered;
      const hangUp = () => {
        if (this.#open.delete(id) && !this.#unsent.delete(id)) this.#post?.({ id });
        this.#sendUnsent();
      };
      const chunks = new ReadableStream({ start: (controller) => (stream = controller), cancel: hangUp });
      function abort() {
        hangUp();
        stream.error(signal.reason);
        reject(signal.reason);
      }
      signal?.addEventListener("abort", abort);
      this.#open.set(id, ({ status, headers, chunk, isCutOff, mayBeSaved }) => {
        isAnswered ||= Boolean(status);
        if (status) return resolve(new Response([204, 304].includes(status) ? null : chunks, { status, headers }));
        if (chunk) return stream.enqueue(chunk);
        this.#open.delete(id);
        signal?.removeEventListener("abort", abort);
        if (!isCutOff) stream.close();
        else if (isAnswered) stream.error(new CutOff());
        else if (mayBeSaved && request.method !== "GET") reject(new CutOff());
        else resolve(this.fetch(url, options));
        this.#sendUnsent();
      });
      this.#unsent.set(id, { method: request.method, url: pathname + search, headers, body, guest });
      this.#sendUnsent();
    });
  };
}
