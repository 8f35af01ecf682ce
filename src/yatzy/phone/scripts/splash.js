// The shell's own screen, for when the app has no page to show.

import { draw } from "./screen.js";
import { element, language, text } from "./words.js";

const splash = document.body;
export const showsSplash = () => splash.isConnected;

export function showSplash(key, ...more) {
  draw({ title: "Yatzy", lang: language(), styles: ["/static/base.css"], body: splash });
  splash.querySelector("#message").replaceChildren(element("p", {}, text(key)), ...more);
  for (const links of splash.querySelectorAll("nav")) links.hidden = links.lang !== language();
}
