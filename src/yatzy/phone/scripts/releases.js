// Getting the app onto the phone, and a newer one when there is one. The release "current" runs,
// and "next" is all here and waits its turn.

import {
  currentRelease,
  downloadAll,
  fetchBytes,
  inSite,
  listedFile,
  publishedRelease,
  removeAllBut,
  sha256,
  unlessStalled,
} from "./files.js";
import { recall, remember } from "./memory.js";

// Whatever follows a reload must not run.
export const reloadForGood = () => new Promise(() => location.reload());

// The SHA-256 of the shell.js that is running.
let ownScript;

// Whether this page is that release's own, and gets its files from it. It may have come from the
// browser's cache, or from the host just before a new release.
export async function belongsTo(release) {
  const isOwn = (await ownScript) === listedFile(release, inSite("shell.js")).sha256;
  return isOwn && Boolean(navigator.serviceWorker.controller);
}

// Fetches what a first game needs, and gives the release.
export async function install(onProgress) {
  // Once there is a release, the service worker answers with that one's.
  ownScript ??= fetch(inSite("shell.js"), { cache: "force-cache" })
    .then(async (response) => sha256(await response.arrayBuffer()))
    .catch(() => {});
  const script = inSite("service_worker.js");
  await unlessStalled(navigator.serviceWorker.register(script)).catch(async (error) => {
    // The error is the same for a lost connection and a missing file. Fetching it tells them apart.
    if (error instanceof TypeError) await fetchBytes(script);
    throw error;
  });
  let release = await currentRelease();
  if (!release) {
    release = await publishedRelease();
    await downloadAll(
      release.files.filter((file) => !file.late),
      onProgress,
    );
    await remember("current", release);
  }
  await unlessStalled(navigator.serviceWorker.ready);
  return release;
}

// Fetch the rest. This fails without a network, and if a newer release has replaced the files.
export const completeCurrent = async () => downloadAll((await currentRelease()).files);

export async function fetchNext() {
  const [current, published] = await Promise.all([currentRelease(), publishedRelease()]);
  const isNew = published.version !== current.version;
  if (isNew) await downloadAll(published.files);
  await remember("next", isNew && published);
  await removeAllBut([current, published]);
}

export const hasNext = async () => Boolean(await recall("next"));

// The page must then be loaded again. If it is killed in between, doing this twice is harmless.
export async function switchToNext() {
  const next = await recall("next");
  if (!next) return;
  await remember("current", next);
  // This renews the copy of it.
  await currentRelease();
  await remember("next", null);
}
