// Showing one of the app's pages in the shell, which must outlive them all because its worker does.

import STYLES from "built:styles";
import * as anyPage from "../../web/static/page.js";
import * as table from "../../web/static/table.js";
import * as tv from "../../web/static/tv.js";

// The scripts that a page may name with `data-mount`.
const SCRIPTS = { "/static/table.js": table, "/static/tv.js": tv };

const sheets = new Map();
let leaving = new AbortController();
let shown;

function sheet(path) {
  if (!sheets.has(path)) sheets.set(path, new CSSStyleSheet()).get(path).replaceSync(STYLES[path]);
  return sheets.get(path);
}

export function leavePage() {
  leaving.abort();
  leaving = new AbortController();
}

// Draws a page without its scripts.
export function draw({ title, lang, styles, body }) {
  leavePage();
  shown = { title, lang, styles };
  document.title = title;
  document.documentElement.lang = lang;
  document.adoptedStyleSheets = [...styles, "shell.css"].filter((path) => path in STYLES).map(sheet);
  document.body = typeof body === "string" ? new DOMParser().parseFromString(body, "text/html").body : body;
}

// The page as it looks now, for `draw`.
export const picture = () => ({ ...shown, body: document.body.outerHTML });

// `host` is what the page's script is mounted with, all but its signal.
export function showPage(html, host) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const styles = [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href"));
  const tag = page.querySelector("script[data-mount]");
  const script = tag ? SCRIPTS[tag.getAttribute("src")] : anyPage;
  draw({ title: page.title, lang: page.documentElement.lang, styles, body: page.body });
  script.mount({ ...host, signal: leaving.signal });
}
