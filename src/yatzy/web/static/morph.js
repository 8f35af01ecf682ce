// Bring part of the page up to date in place, so that focus, typing and open parts survive.

export let clean = (nodes) => nodes;
// For HTML from another phone.
export const cleanWith = (cleaner) => (clean = cleaner);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return clean(template.content);
}

// The table after news from the app, which has either all its `html` or the `regions` that changed.
export function updated(known, { version, html, regions }) {
  if (html) return { version, content: parse(html) };
  for (const region of [...parse(regions).children]) known.content.getElementById(region.id).replaceWith(region);
  return { version, content: known.content };
}

export function morph(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  // What was fetched to fill a placeholder stays, for as long as the placeholder keeps its id.
  if (wanted.hasAttribute("data-placeholder")) return;
  const isNowOpened = wanted.hasAttribute("data-opened") && !node.hasAttribute("data-opened");
  // Once it has been tapped, a box no longer follows its attribute.
  if (node.defaultChecked !== wanted.defaultChecked) node.checked = wanted.defaultChecked;
  const isTheUsers = (name) => name === "open";
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name) && !isTheUsers(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value && !isTheUsers(name)) node.setAttribute(name, value);
  }
  if (isNowOpened) node.open = true;
  morphChildren(node, wanted);
}

export function morphChildren(parent, wanted) {
  const wantedIds = new Set([...wanted.children].map((child) => child.id));
  let cursor = parent.firstChild;
  for (const child of [...wanted.childNodes]) {
    const twin = findTwin(cursor, child, wantedIds);
    if (!twin) {
      parent.insertBefore(child, cursor);
      continue;
    }
    // Nodes are dropped rather than moved past, because moving a node blurs it.
    while (cursor !== twin) cursor = drop(cursor);
    morph(twin, child);
    cursor = twin.nextSibling;
  }
  while (cursor) cursor = drop(cursor);
}

function findTwin(from, child, wantedIds) {
  for (let node = from; node; node = node.nextSibling) {
    if (node.nodeName === child.nodeName && node.id === child.id) return node;
    if (!child.id && node.id && wantedIds.has(node.id)) return null;
  }
  return null;
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
