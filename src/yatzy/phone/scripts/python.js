// Starting Python in a worker, and giving it packs of modules.

import { inSite, listedFile, storedFile } from "./files.js";
import { mountStorage, openStorage } from "./storage.js";

const PACKAGES = "/lib/python3.14/site-packages";
const HOME = "/yatzy";

// Offline, Firefox can refuse a worker's fetch before the service worker sees it (Mozilla bug 2067202).
// Pyodide fetches too, so the worker's own function is replaced.
const fetchAsUsual = fetch;
self.fetch = (url, options) =>
  fetchAsUsual(url, options).catch(async (error) => {
    const file = await listedFile(inSite(url));
    return (file && (await storedFile(file))) ?? Promise.reject(error);
  });

// A pack is gzipped: one line of JSON with each file's path and size, and then their bytes.
export async function fetchPack(name) {
  const response = await fetch(inSite(`packs/${name}.pack`)).catch(() => {});
  if (!response?.ok) throw new Error("not_downloaded");
  const unzipped = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}

export function unpack({ FS }, pack) {
  let position = pack.indexOf(10) + 1;
  let lastFolder;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, position)))) {
    const folder = `${PACKAGES}/${path}`.replace(/\/[^/]*$/, "");
    if (folder !== lastFolder) FS.mkdirTree(folder);
    lastFolder = folder;
    FS.writeFile(`${PACKAGES}/${path}`, pack.subarray(position, position + size), { canOwn: true });
    position += size;
  }
}

// Pyodide steers clear of WebKit bug 293113 where `navigator` shows an iPhone or an iPad. An iPad
// poses as a Mac with a touch screen, and only a page is told about the screen.
function showDevice(device) {
  for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
}

// `device` is what the page's `navigator` says. `folder` is the part of the data folder that this
// worker keeps in lasting storage, if any, and `listeners` are as for `openStorage`.
export async function startPython(packs, { device, folder, ...listeners }) {
  showDevice(device);
  const storageName = encodeURIComponent(new URL(`./${folder}`, location.href).pathname);
  const { loadPyodide } = await import(inSite("runtime/pyodide.mjs"));
  const [python, storage, ...fetched] = await Promise.all([
    loadPyodide({ indexURL: inSite("runtime/"), env: { YATZY_HOME: HOME } }),
    folder === undefined ? null : openStorage(storageName, listeners),
    ...packs.map(fetchPack),
  ]);
  for (const pack of fetched) unpack(python, pack);
  if (storage) mountStorage(python, `${HOME}/${folder}`, storage);
  // For the browser's developer tools.
  self.python = python;
  return { python, storage };
}
