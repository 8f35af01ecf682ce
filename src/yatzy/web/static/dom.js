// Small helpers that the other scripts share. A TV loads them too: see tv.js.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const isShown = (element) => element.getClientRects().length > 0;
export const isEdited = (input) =>
  /radio|checkbox/.test(input.type) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;
export const queryOf = (form) => new URLSearchParams(new FormData(form));

export function isShortcut(event) {
  const isTyping = event.target.matches("select, input:not([type=radio]):not([type=checkbox])");
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey);
}

// Ways to listen and to wait that all end with `signal`.
export function scopedTo(signal) {
  // Chromium 77 ignores addEventListener's own `signal` option.
  function listen(target, type, handle, options) {
    target.addEventListener(type, handle, options);
    signal.addEventListener("abort", () => target.removeEventListener(type, handle, options));
  }

  // Listen for an event on whatever matches the selector, now or later.
  function on(type, selector, handle) {
    listen(document, type, (event) => {
      const target = event.target.closest && event.target.closest(selector);
      if (target) handle(target, event);
    });
  }

  // biome-ignore lint/style/noRestrictedGlobals: this is the timer that the others use.
  const later = (ms, work) => setTimeout(() => signal.aborted || work(), ms);
  const pause = (ms) => new Promise((resolve) => later(ms, resolve));

  // Never settles once the page is left, so that a late answer cannot touch the next page.
  const unlessLeft = (promise) => promise.finally(() => signal.aborted && new Promise(() => {}));

  return { listen, on, later, pause, unlessLeft };
}
