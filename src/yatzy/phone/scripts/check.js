// Tells a browser that cannot run the app why not. It is written so that any browser can read it.
(function () {
  function validates(body) {
    // A module of one function with this body.
    var start = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
    return WebAssembly.validate(new Uint8Array(start.concat(10, body.length + 3, 1, body.length + 1, 0, body)));
  }

  // Forms are sent with the button that was pressed. A browser that knows of it refuses any other value.
  function knowsSubmitter() {
    try {
      new FormData(document.createElement("form"), 0);
    } catch (_error) {
      return true;
    }
  }

  function isNewEnough() {
    var simd = [65, 0, 253, 15, 26, 11];
    var exceptions = [6, 64, 25, 11, 11];
    return (
      window.WebAssembly &&
      validates(simd) &&
      validates(exceptions) &&
      window.DecompressionStream &&
      document.adoptedStyleSheets &&
      window.HTMLDialogElement &&
      CSS.supports("selector(:has(a))") &&
      knowsSubmitter()
    );
  }

  // On an iPhone, only real browsers have service workers. The view inside Messenger and its like has none.
  function isInsideAnApp() {
    return /^Apple/.test(navigator.vendor) && !("serviceWorker" in navigator);
  }

  function canStore() {
    return (
      navigator.serviceWorker && window.caches && navigator.locks && navigator.storage && navigator.storage.getDirectory
    );
  }

  function findCause() {
    if (!isNewEnough()) return "too_old";
    if (!window.isSecureContext) return "not_https";
    if (isInsideAnApp()) return "inside_app";
    return canStore() ? "" : "storage_forbidden";
  }

  var cause;
  try {
    cause = findCause();
  } catch (error) {
    cause = error.name === "SecurityError" ? "storage_forbidden" : "too_old";
  }
  if (!cause) return;
  document.documentElement.setAttribute("data-refused", cause);
  var wish = (navigator.language || "").toLowerCase().split("-")[0].replace(/\W/g, "");
  var links = document.querySelector('nav[data-known-as~="' + wish + '"]') || document.querySelector("nav[lang=en]");
  links.removeAttribute("hidden");
  document.documentElement.lang = links.lang;
  document.getElementById("message").textContent = links.getAttribute("data-" + cause);
})();
