// A guest's page. It has no app of its own, and shows the pages of the host's.

import { cleanWith } from "../../web/static/morph.js";
import { keepAwake } from "./awake.js";
import { addressInBar, go, startNavigating } from "./navigation.js";
import { harmless } from "./peers/harmless.js";
import { fetchFromHost, reachHost } from "./peers/joining.js";
import { secretIn } from "./peers/keys.js";
import { showsGame, useStyles } from "./screen.js";
import { button, element, language, text } from "./words.js";

const AWAKE_CHECK_MS = 2000;

let isInTrouble;
const message = document.getElementById("message");
const say = (...keys) => message.replaceChildren(...keys.map((key) => element("p", {}, text(key))));
// It lies outside the body, which each page replaces.
const notice = element("div", { id: "trouble", role: "alert" });

function showTrouble(cause) {
  isInTrouble = Boolean(cause);
  notice.remove();
  if (message.isConnected) return cause ? say(cause, "keeps_trying") : say("connecting");
  if (!cause) return;
  const close = button("ok", () => notice.remove());
  notice.replaceChildren(element("p", {}, text(cause), " ", text("keeps_trying")), close);
  document.documentElement.append(notice);
}

function join(secret) {
  say("connecting");
  cleanWith(harmless);
  // The link to another table differs only after the #, so the browser would keep this page.
  addEventListener("popstate", (event) => {
    if (secretIn(location.hash) === secret) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  setInterval(() => keepAwake(showsGame() && !isInTrouble), AWAKE_CHECK_MS);
  startNavigating({ ask: fetchFromHost, start: `#${secret}`, isGuest: true });
  reachHost(secret, { onStyles: useStyles, onTrouble: showTrouble });
  go(addressInBar() ?? "/", { returns: true });
}

document.documentElement.lang = language();
const secret = secretIn(location.hash);
const isAble = window.RTCPeerConnection && document.adoptedStyleSheets;
if (!(isAble && CSS.supports("selector(:has(a))"))) say("too_old");
else if (secret) join(secret);
else {
  say("bad_link");
  addEventListener("hashchange", () => location.reload());
}
