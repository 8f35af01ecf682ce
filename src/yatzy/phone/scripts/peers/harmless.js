// A guest draws what another phone sends, at the address that may also hold its own games.
// The policy in join.html runs no script but its own. This takes out what could do harm without
// one: frames, redirects, and links that lead away from the table.

import { SITE } from "../memory.js";

const ELEMENTS = new Set(
  `a article aside b bdi br button circle datalist dd details dialog div dl dt ellipse fieldset form g h1 h2 h3
  header i input kbd label legend li main mark nav ol option p path polyline progress rect section select small
  span strong summary svg symbol table tbody td template text textarea th thead title tr ul use`.split(/\s+/),
);
const WITHIN_TABLE = /^(\/|\/t\/[\w/-]+)?([?#].*)?$/;
// The one way out, which asks before it keeps a game.
const KEEPS_GAME = `${SITE}#/shared/`;

const isOwnLink = (href) =>
  WITHIN_TABLE.test(href) || (href.startsWith(KEEPS_GAME) && /^[\w-]+$/.test(href.slice(KEEPS_GAME.length)));

// Changes `root`, which must not be in the page yet.
export function harmless(root) {
  for (const element of [...root.querySelectorAll("*"), ...(root instanceof Element ? [root] : [])]) {
    if (element !== root && !ELEMENTS.has(element.localName)) element.remove();
    if (element instanceof HTMLTemplateElement) harmless(element.content);
    for (const name of element.getAttributeNames()) {
      const leadsAway = name.endsWith("href") && !isOwnLink(element.getAttribute(name));
      if (leadsAway || /^(on|style$|download$)/.test(name)) element.removeAttribute(name);
    }
  }
  return root;
}
