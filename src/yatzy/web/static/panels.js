// Dialogs on top of the table. They lie outside what is redrawn, so updates leave them open.

import { all, on, one, queryOf, sayUnreachable } from "./dom.js";
import { morphChildren, parse } from "./morph.js";
import { fetchPart } from "./refresh.js";

const panel = one("#panel");

export function closeDialogs() {
  for (const dialog of all("dialog[open]")) dialog.close();
}

// A dialog remembers the version it was opened on: that is the table its buttons speak of.
export function openDialog(dialog) {
  dialog.dataset.version = one("#live").dataset.version;
  if (!dialog.open) dialog.showModal();
}

async function openPanel(url) {
  const content = parse(await fetchPart(url, true));
  const isSamePage = panel.open && panel.dataset.url.split("?")[0] === url.split("?")[0];
  if (isSamePage) morphChildren(panel, content);
  else panel.replaceChildren(content);
  panel.dataset.url = url;
  openDialog(panel);
  panel.scrollTop = 0;
  one("#panel-title").focus();
  document.dispatchEvent(new Event("drawn"));
}

on("click", "a[data-panel]", (link, event) => {
  event.preventDefault();
  openPanel(link.href).catch(sayUnreachable);
});

on("click", "[data-corrects]", (box) => {
  const { dataset } = one("#play");
  const query = new URLSearchParams({ seat: dataset.seat, box: box.dataset.corrects });
  openPanel(`${one("#live").dataset.url}/correct?${query}`).catch(sayUnreachable);
});

on("submit", "#panel form[action]", (form, event) => {
  event.preventDefault();
  openPanel(`${form.action}?${queryOf(form)}`).catch(sayUnreachable);
});

on("click", "[data-opens]", (button) => {
  const dialog = document.getElementById(button.dataset.opens);
  for (const label of all("[data-whose]", dialog)) label.textContent = one("#play").dataset.whose;
  openDialog(dialog);
});

on("click", "[data-close]", closeDialogs);

on("click", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});
