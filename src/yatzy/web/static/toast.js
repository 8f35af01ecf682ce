// A short message on top of the page.

import { one } from "./dom.js";

export function mountToast({ listen, later }) {
  const toast = one("#toast");
  let timer;

  // Only what is inside an open dialog can be seen and heard.
  const bringToFront = () => (one("dialog[open]") || document.body).append(toast);

  function say(text) {
    bringToFront();
    // The strip along the top says whose turn it is, and stays readable.
    toast.style.marginTop = `${one("#top") ? one("#top").getBoundingClientRect().bottom : 0}px`;
    toast.textContent = text;
    clearTimeout(timer);
    timer = later(2500 + text.length * 50, () => (toast.textContent = ""));
  }

  // A message outlasts the dialog that it was shown in.
  function keepMessage() {
    if (!toast.isConnected || toast.closest("dialog:not([open])")) bringToFront();
  }
  listen(window, "close", keepMessage, true);

  const sayUnreachable = () => say(document.body.dataset.offline);

  return { say, sayUnreachable, keepMessage };
}
