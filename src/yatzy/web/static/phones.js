// The button on the computer's own screen that lets phones in, or shuts them out.

import { on, say, sayUnreachable } from "./dom.js";
import { refresh } from "./refresh.js";

async function switchPhones(button) {
  const part = button.closest("[data-invites]");
  const body = `{"on": ${button.dataset.phones}}`;
  const answer = await fetch("/phones", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (!answer.ok) return say((await answer.json()).error.message);
  // The table is drawn again by its stream, with the code at the top.
  if (!part) return scrollTo(0, 0);
  await refresh(part);
  const code = part.querySelector(".invite");
  if (code) code.scrollIntoView({ block: "nearest" });
}

on("click", "[data-phones]", (button) => switchPhones(button).catch(sayUnreachable));
