// Fingers and keys at the table.

import { all, isShortcut, isShown, one } from "./dom.js";

// Small and old hands double-tap slowly, so a move is guarded for long. After a die, or a tap
// that only opens something, a quick hand may well mean its next tap.
const DOUBLE_TAP_MS = { "[data-hold], [data-opens], [data-corrects], [data-panel]": 300, "button[data-command]": 750 };
const DOUBLE_TAP_PX = 24;
const SECOND_DIGIT_MS = 900;

export function mountTaps({ listen, say }, panels) {
  // The second half of a double tap would land on whatever the first half brought up.
  let first, isTouch;
  listen(window, "pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  listen(window, "click", swallowSecondTap, true);

  function swallowSecondTap(event) {
    const { detail: clicks, timeStamp: now, x, y, target } = event;
    if (!clicks) return;
    const isNear = now < first?.until && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PX;
    if (isNear && (isTouch || clicks > 1)) {
      if (target.closest("a, button")) say(one("#connection").dataset.double);
      return swallow(event);
    }
    const guarded = Object.keys(DOUBLE_TAP_MS).find((selector) => target.closest(selector));
    first = guarded && { x, y, until: now + DOUBLE_TAP_MS[guarded] };
  }

  // The entry just made is shown for a moment. A finger that lands on it means that entry, though
  // the next player's box is there by the time that it lifts.
  let entry;
  function noteEntry({ target }) {
    const box = target.closest(".written[data-corrects]");
    const seat = box && one("#boxes").dataset.seat;
    entry = box && panels.mayCorrect(seat) && [seat, box.dataset.corrects, box];
  }

  function correctEntry(event) {
    if (!entry || !event.detail) return;
    swallow(event);
    panels.correct(...entry);
  }

  listen(window, "pointerdown", noteEntry, true);
  listen(window, "click", correctEntry, true);

  // Those who wait are shown the same dice and boxes as whoever moves, in a disabled group.
  function swallowOutOfTurn(event) {
    if (!event.target.closest("[role=group][aria-disabled]")) return;
    swallow(event);
    if (one("#play")) say(one("#play").dataset.notYours);
  }
  listen(window, "click", swallowOutOfTurn, true);
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function mountKeys({ listen }) {
  let typed = { digits: "", at: 0 };
  function findValue(digit, at) {
    const find = (digits) => one(`dialog[open] [data-value="${digits}"]`);
    const longer = at - typed.at < SECOND_DIGIT_MS && typed.digits + digit;
    typed = { digits: longer && find(longer) ? longer : digit, at };
    find(typed.digits)?.focus();
  }

  listen(document, "keydown", (event) => {
    if (!isShortcut(event) || event.target.matches("input")) return;
    const { key } = event;
    if (/^\d$/.test(key)) findValue(key, event.timeStamp);
    const dialog = one("dialog[open]");
    if (key.startsWith("Arrow") && one(".box", dialog ?? one("#live"))) {
      event.preventDefault();
      stepBetweenBoxes(key);
    }
    // On a die or a box the space bar still rolls, as a hand resting on it expects.
    if (key === " " && !dialog && one("#roll") && event.target.matches("body, .box, .rolled *")) {
      event.preventDefault();
      if (!event.repeat) one("#roll").click();
    }
  });
}

function stepBetweenBoxes(key) {
  const boxes = all(".box:not(.filled, .barred)", one("dialog[open]") ?? one("#live")).filter(isShown);
  const here = document.activeElement;
  if (!boxes.includes(here)) return boxes[0]?.focus();
  if (key === "ArrowUp" || key === "ArrowDown") {
    return boxes.at((boxes.indexOf(here) + (key === "ArrowUp" ? -1 : 1)) % boxes.length).focus();
  }
  const from = here.getBoundingClientRect();
  const distance = (box) => Math.abs(box.getBoundingClientRect().top - from.top);
  const across = boxes.filter((box) => box.getBoundingClientRect().left !== from.left);
  across.sort((a, b) => distance(a) - distance(b))[0]?.focus();
}
