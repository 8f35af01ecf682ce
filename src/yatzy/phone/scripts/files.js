// The site's files on this phone. A release is a list of paths, each with its size and SHA-256.
// Files are kept by that hash, so releases share what is unchanged and can never be mixed.

import { recall, SITE } from "./memory.js";

const STALLED_MS = 20_000;
// Some hosts answer 403 for a file that they lack. Other errors may pass by themselves.
const MISSING = [403, 404, 410];

export const inSite = (path) => new URL(path, SITE).href;
const cache = () => caches.open(`yatzy ${SITE.pathname}`);

// A network that has gone silent gives no error of its own.
export function unlessStalled(promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("interrupted")), STALLED_MS);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

// Once may be a release that is just being published. Twice, it is the host.
const wrongBefore = new Set();
function wrongFile(url) {
  const cause = wrongBefore.has(url) ? "wrong_files" : "interrupted";
  wrongBefore.add(url);
  return Object.assign(new Error(cause), { path: url.slice(SITE.href.length).split("?")[0] });
}

export async function fetchBytes(url, onBytes = () => {}) {
  const hangUp = new AbortController();
  const fromNetwork = (promise) =>
    unlessStalled(promise).catch(() => {
      hangUp.abort();
      throw new Error("interrupted");
    });
  const response = await fromNetwork(fetch(url, { cache: "no-store", signal: hangUp.signal }));
  if (!response.ok) throw MISSING.includes(response.status) ? wrongFile(url) : new Error("interrupted");
  const reader = response.body.getReader();
  const chunks = [];
  for (;;) {
    const { done, value } = await fromNetwork(reader.read());
    if (done) return new Blob(chunks).arrayBuffer();
    chunks.push(value);
    onBytes(value.length);
  }
}

export async function publishedRelease() {
  const url = inSite("release.json");
  return new Response(await fetchBytes(url)).json().catch(() => Promise.reject(wrongFile(url)));
}

// The release that runs. A copy lies with its files, for when IndexedDB fails or is emptied.
let copiedVersion;
export async function currentRelease() {
  const [release, files, copy] = [await recall("current"), await cache(), inSite("current release")];
  if (!release) return (await files.match(copy))?.json();
  if (release.version !== copiedVersion) {
    copiedVersion = release.version;
    // A full store must not stop the app.
    await files.put(copy, new Response(JSON.stringify(release))).catch(() => {});
  }
  return release;
}

const keyOf = (file) => inSite(`${file.path}?sha256=${file.sha256}`);
export const storedFile = async (file) => (await cache()).match(keyOf(file));

export async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Keeps the file only if it is whole and the one that the release lists.
export async function download(file, onBytes) {
  const bytes = await fetchBytes(keyOf(file), onBytes);
  if ((await sha256(bytes)) !== file.sha256) throw wrongFile(keyOf(file));
  await (await cache()).put(keyOf(file), new Response(bytes, { headers: { "Content-Type": file.type } }));
  return storedFile(file);
}

// What a release lists for `url`, if anything.
export function listedFile(release, url) {
  const path = url.slice(SITE.href.length).split(/[?#]/)[0] || "index.html";
  return release?.files.find((each) => each.path === path);
}

// One file at a time, so that an interruption loses at most one.
export async function downloadAll(files, onProgress = () => {}) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  function count(bytes) {
    done += bytes;
    onProgress(done / total);
  }
  for (const file of files) {
    if (await storedFile(file)) count(file.size);
    else await download(file, count);
  }
}

export async function removeAllBut(releases) {
  const wanted = new Set(releases.flatMap((release) => release.files.map(keyOf)));
  for (const { url } of await (await cache()).keys()) {
    if (url.includes("?sha256=") && !wanted.has(url)) await (await cache()).delete(url);
  }
}
