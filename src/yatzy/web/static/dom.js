// Small helpers that the other scripts share. A TV loads them too: see tv.js.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const isShown = (element) => element.getClientRects().length > 0;
export const isEdited = (input) =>
  /radio|checkbox/.test(input.type) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;

// Listen for an event on whatever matches the selector, now or later.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest && event.target.closest(selector);
    if (target) handle(target, event);
  });
}

const toast = one("#toast");
let toastTimer;

export function say(text) {
  // Only what is inside an open dialog can be seen and heard.
  (one("dialog[open]") || document.body).append(toast);
  // The strip along the top says whose turn it is, and stays readable.
  toast.style.marginTop = `${one("#top") ? one("#top").getBoundingClientRect().bottom : 0}px`;
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 2500 + text.length * 50);
}

// A message outlasts the dialog that it was shown in.
export function keepMessage() {
  if (toast.isConnected && !toast.closest("dialog:not([open])")) return;
  (one("dialog[open]") || document.body).append(toast);
}
addEventListener("close", keepMessage, true);

export const sayUnreachable = () => say(document.body.dataset.offline);
export const queryOf = (form) => new URLSearchParams(new FormData(form));
