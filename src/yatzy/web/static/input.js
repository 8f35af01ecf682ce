// Fingers and keys at the table.

import { all, isShown, one } from "./dom.js";
import { isShortcut } from "./page.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const SECOND_DIGIT_MS = 900;

// The second half of a double tap would land on whatever the first half brought up.
let lastTap, isTouch;
addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const isQuick =
      isTouch &&
      lastTap &&
      event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP_PX;
    if (lastTap && (isTouch ? isQuick : event.detail > 1)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = event.target.closest("[data-command]:is(button), [data-opens], [data-corrects], [data-panel]") && event;
    }
  },
  true,
);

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

let typed = { digits: "", at: 0 };
function findValue(digit, at) {
  const find = (digits) => one(`dialog[open] [data-value="${digits}"]`);
  const longer = at - typed.at < SECOND_DIGIT_MS && typed.digits + digit;
  typed = { digits: longer && find(longer) ? longer : digit, at };
  find(typed.digits)?.focus();
}

document.addEventListener("keydown", (event) => {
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
