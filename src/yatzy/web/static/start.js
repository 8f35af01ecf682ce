// Mounts the page's script on a computer. The phone app does the same in its screen.js.

import * as page from "./page.js";

const ACKNOWLEDGED_MS = 1000;

const host = {
  // Here the browser ends a page's work itself, and may bring the page back from its cache.
  signal: new AbortController().signal,
  fetch: (url, options) => fetch(url, options),
  navigate: (url) => (url ? location.assign(url) : location.reload()),
  address: () => new URL(location.href),
  history,
};

// The browser is slow to show that it has left for another page. A file or a stop may keep it here,
// so the sign ends by itself.
function acknowledge(source, event) {
  if (source && !event.defaultPrevented) source.animate({ opacity: [0.5, 0.5] }, ACKNOWLEDGED_MS);
}
window.addEventListener("click", (event) => acknowledge(event.target.closest("a[href]:not([href^='#'])"), event));
window.addEventListener("submit", (event) => acknowledge(event.submitter, event));

function start(script) {
  try {
    script.mount(host);
  } finally {
    document.dispatchEvent(new Event("mounted"));
  }
}

// The browser has already fetched what the tag names. page.js is imported statically, because it
// must unfold a page before the browser has restored the reading place.
const tag = document.querySelector("script[data-mount]");
// If the download breaks off, the page still works as far as any page does.
if (tag) import(tag.src).then(start, () => start(page));
else start(page);
