// Answers from the release that the page has made current. It holds no version of its own, so
// replacing it changes nothing for a game.

import { currentRelease, download, listedFile, storedFile } from "./files.js";
import { SITE } from "./memory.js";

async function answer(request) {
  const file = listedFile(await currentRelease(), request.url);
  return file ? ((await storedFile(file)) ?? download(file)) : fetch(request);
}

addEventListener("install", () => skipWaiting());
// A first visit then goes on in the same page.
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { url } = event.request;
  const isDownload = url.includes("?sha256=") || url.endsWith("/release.json");
  if (url.startsWith(SITE.href) && !isDownload) event.respondWith(answer(event.request));
});
