// Getting the app onto the phone, and a newer one when there is one. The release "current" runs,
// and "next" is all here and waits its turn.

import {
  currentRelease,
  downloadAll,
  fetchBytes,
  inSite,
  publishedRelease,
  removeAllBut,
  unlessStalled,
} from "./files.js";
import { recall, remember } from "./memory.js";

// The app only runs in a page that the service worker has served, so all of it is one release.
export async function isInstalled() {
  return Boolean(navigator.serviceWorker.controller && (await currentRelease()));
}

// Fetch what a first game needs. The page must then be loaded again.
export async function install(onProgress) {
  if (!(await currentRelease())) {
    const release = await publishedRelease();
    await downloadAll(
      release.files.filter((file) => !file.late),
      onProgress,
    );
    await remember("current", release);
  }
  const script = inSite("service_worker.js");
  await unlessStalled(navigator.serviceWorker.register(script)).catch(async (error) => {
    // The error is the same for a lost connection and a missing file. Fetching it tells them apart.
    if (error instanceof TypeError) await fetchBytes(script);
    throw error;
  });
  await unlessStalled(navigator.serviceWorker.ready);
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
