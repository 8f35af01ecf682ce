// A guest draws what another phone sends, at the address that may also hold its own games.
// The policy in join.html runs no script but its own. This takes out what could do harm without
// one: frames, redirects, and links that lead away from the table.

import { SITE } from "../memory.js";

const ELEMENTS = new Set(
  `a article aside b bdi br button circle datalist dd details dialog div dl dt ellipse fieldset form g h1 h2 h3
  header i input kbd label legend li main mark nav ol option p path polyline progress rect section select small
  span strong summary svg symbol table tbody td template text textarea th thead title tr ul use`.split(/\s+/),
);
// After "/", a # could name a page of the guest's own app.
const WITHIN_TABLE = /^(\/(\?[^#]*)?|(\/t\/[\w/-]+)?([?#].*)?)$/;
// The one way out, which asks before it keeps a game.
const KEEPS_GAME = `${SITE}#/shared/`;

const keepsGame = (href) => href?.startsWith(KEEPS_GAME) && /^[\w-]+$/.test(href.slice(KEEPS_GAME.length));
const isKnown = (element) => ELEMENTS.has(element.localName) && !(element instanceof SVGAElement);

// The browser follows a link with a `target` by itself, past the host.
function isHarmful(element, name) {
  const value = element.getAttribute(name);
  if (name.endsWith("href")) return !(WITHIN_TABLE.test(value) || keepsGame(value));
  if (name === "target") return !keepsGame(element.getAttribute("href"));
  return /^(on|style$|download$)/.test(name);
}

// Changes `root`, which must not be in the page yet.
export function harmless(root) {
  for (const element of [...root.querySelectorAll("*"), ...(root instanceof Element ? [root] : [])]) {
    if (element !== root && !isKnown(element)) element.remove();
    if (element instanceof HTMLTemplateElement) harmless(element.content);
    for (const name of element.getAttributeNames()) if (isHarmful(element, name)) element.removeAttribute(name);
  }
  return root;
}
