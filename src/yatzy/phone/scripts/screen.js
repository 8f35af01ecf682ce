// Showing one of the app's pages in the shell, which must outlive them all because its worker does.

import { clean } from "../../web/static/morph.js";
import * as anyPage from "../../web/static/page.js";
import * as table from "../../web/static/table.js";
import * as tv from "../../web/static/tv.js";

// The scripts that a page may name with `data-mount`.
const SCRIPTS = { "/static/table.js": table, "/static/tv.js": tv };

const sheets = new Map();
let leaving = new AbortController();
let shown;
let texts = {};

// The text of each style sheet, by its path.
export function useStyles(styles) {
  texts = styles;
  sheets.clear();
}

export const showsGame = () => Boolean(document.querySelector("#lobby, #play"));

function sheet(path) {
  if (!sheets.has(path)) sheets.set(path, new CSSStyleSheet()).get(path).replaceSync(texts[path]);
  return sheets.get(path);
}

export function leavePage() {
  leaving.abort();
  leaving = new AbortController();
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Draws a page without its scripts.
export function draw({ title, lang, styles, script, body }) {
  leavePage();
  shown = { title, lang, styles, script };
  document.title = title;
  document.documentElement.lang = lang;
  document.adoptedStyleSheets = [...styles, "shell.css"].filter((path) => path in texts).map(sheet);
  document.body = body;
}

// `host` is what the page's script is mounted with, all but its signal.
export function showPage(page, host) {
  draw(page);
  (SCRIPTS[page.script] ?? anyPage).mount({ ...host, signal: leaving.signal });
}

export function pageFromHtml(html) {
  const page = parse(html);
  const styles = [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href"));
  const script = page.querySelector("script[data-mount]")?.getAttribute("src");
  return { title: page.title, lang: page.documentElement.lang, styles, script, body: clean(page.body) };
}

// A page in a form that can be stored: by default, the one that is shown, as it looks now.
export function picture(page = { ...shown, body: document.body }) {
  const body = page.body.cloneNode(true);
  // The shell's policy refuses a style that is read from HTML.
  body.querySelector("#toast")?.removeAttribute("style");
  return { ...page, body: body.outerHTML };
}

// Without what was open or passing when the picture was taken.
export function pageFromPicture(taken) {
  const { body } = parse(taken.body);
  for (const dialog of body.querySelectorAll("dialog[open]")) dialog.removeAttribute("open");
  for (const message of body.querySelectorAll("#toast, #connection")) message.replaceChildren();
  body.append(body.querySelector("#toast"));
  for (const passing of body.querySelectorAll(".flash, #save-file")) passing.remove();
  return { ...taken, body };
}
