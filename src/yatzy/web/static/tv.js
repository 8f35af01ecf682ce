// A table on a TV: show what the server sends.
// A TV keeps the browser that it was sold with, so this script, page.js and all that they import
// must run in Chromium 77, which has no `?.` or `??`.

import { one } from "./dom.js";
import { isHeldBack, playMoment } from "./moments.js";
import { morphChildren, parse } from "./morph.js";
import { showSettings } from "./settings.js";
import { follow } from "./stream.js";

const live = one("#live");
const connection = one("#connection");
let newest;

function draw() {
  if (isHeldBack()) return;
  const page = parse(newest.html);
  playMoment(page, draw);
  morphChildren(live, page);
  live.dataset.version = newest.version;
  showSettings();
}

follow(live.dataset.url, {
  onState(state) {
    newest = state;
    draw();
  },
  onTouch: (isInTouch) => (connection.textContent = isInTouch ? "" : connection.dataset.lost),
});
showSettings();
