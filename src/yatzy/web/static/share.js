// Sending a message: through the share sheet where there is one, or as text to copy.

import { one } from "./dom.js";

export function mountSharing({ on }) {
  on("click", "[data-share]", (button) => {
    const text = button.dataset.share;
    function offerToCopy() {
      one("#message-title").textContent = button.textContent;
      one("#to-copy textarea").value = text;
      one("#to-copy textarea").setSelectionRange(0, 0);
      one("#copied").hidden = true;
      one("#to-copy").showModal();
    }
    if (!navigator.share || "copies" in button.dataset) return offerToCopy();
    // The first is a change of mind, and the second a double tap.
    navigator.share({ text }).catch(({ name }) => /AbortError|InvalidStateError/.test(name) || offerToCopy());
  });

  on("click", "#to-copy .primary", () => {
    one("#to-copy textarea").select();
    // The newer `navigator.clipboard` is missing on a home network's plain HTTP.
    one("#copied").hidden = !document.execCommand("copy");
  });
  on("click", "#to-copy .primary + button", () => one("#to-copy").close());

  // Only Safari on an iPhone or an iPad says false.
  if (one("#outside-app")) one("#outside-app").hidden = navigator.standalone !== false;
}
