// On a computer, a tap can come before the page's script is mounted. It waits here until it is.
// This is a plain script, so that it runs before anything is shown.

(() => {
  let waiting, hasFailed;

  function hold(event) {
    const target = event.target.closest("button, a[data-panel], [data-box] td");
    const worksAlone = target?.form && target.type === "submit" && !target.closest("[data-command]");
    if (!target || worksAlone) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (hasFailed) return location.reload();
    waiting?.removeAttribute("aria-busy");
    waiting = target;
    waiting.setAttribute("aria-busy", "true");
  }

  function release() {
    if (hasFailed) return;
    removeEventListener("click", hold, true);
    waiting?.removeAttribute("aria-busy");
    waiting?.click();
  }

  function noteFailure(event) {
    if (hasFailed || event.target.type !== "module") return;
    hasFailed = true;
    if (waiting) location.reload();
  }

  addEventListener("click", hold, true);
  addEventListener("error", noteFailure, true);
  document.addEventListener("mounted", release);
})();
