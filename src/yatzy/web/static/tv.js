// A table on a TV: show what the server sends.
// A TV keeps the browser that it was sold with, so this script, start.js and all that they import
// must run in Chromium 77, which has no `?.` or `??`.

import { one } from "./dom.js";
import { mountMoments } from "./moments.js";
import { morphChildren, parse } from "./morph.js";
import { mount as mountPage } from "./page.js";
import { mountSettings } from "./settings.js";
import { mountSound } from "./sound.js";
import { follow } from "./stream.js";

export function mount(host) {
  const page = mountPage(host);
  const settings = mountSettings(page);
  const moments = mountMoments(page, mountSound(page, settings));
  const live = one("#live");
  const connection = one("#connection");
  let newest;

  function draw() {
    if (moments.isHeldBack()) return;
    const fresh = parse(newest.html);
    moments.play(fresh, draw);
    morphChildren(live, fresh);
    live.dataset.version = newest.version;
    settings.show();
  }

  follow(page, live.dataset.url, {
    onState(state) {
      newest = state;
      draw();
    },
    onTouch: (isInTouch) => (connection.textContent = isInTouch ? "" : connection.dataset.lost),
  });
  settings.show();
}
