// Starting Python in a worker, and giving it packs of modules.

import { currentRelease, inSite, listedFile, storedFile } from "./files.js";
import { mountStorage, openStorage } from "./storage.js";

const MODULES = "/lib/python3.14";
const HOME = "/yatzy";

// Offline, Firefox can refuse a worker's fetch before the service worker sees it (Mozilla bug 2067202).
// Pyodide fetches too, so the worker's own function is replaced.
const fetchAsUsual = fetch;
self.fetch = (url, options) =>
  fetchAsUsual(url, options).catch(async (error) => {
    const file = listedFile(await currentRelease(), inSite(url));
    return (file && (await storedFile(file))) ?? Promise.reject(error);
  });

// A pack is gzipped: one line of JSON with each file's path and size, and then their bytes.
export async function fetchPack(name) {
  const response = await fetch(inSite(`packs/${name}.pack`)).catch(() => {});
  if (!response?.ok) throw new Error("not_downloaded");
  const unzipped = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}

export function unpack(FS, pack) {
  let position = pack.indexOf(10) + 1;
  let lastFolder;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, position)))) {
    const folder = `${MODULES}/${path}`.replace(/\/[^/]*$/, "");
    if (folder !== lastFolder) FS.mkdirTree(folder);
    lastFolder = folder;
    FS.writeFile(`${MODULES}/${path}`, pack.subarray(position, position + size), { canOwn: true });
    position += size;
  }
}

// Pyodide steers clear of WebKit bug 293113 where `navigator` shows an iPhone or an iPad. An iPad
// poses as a Mac with a touch screen, and only a page is told about the screen.
function showDevice(device) {
  for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
}

// The standard library is in the packs, since Python is slow to import from a zip file.
async function loadPython(fetching) {
  const { loadPyodide } = await import(inSite("runtime/pyodide.mjs"));
  async function fsInit(FS) {
    // Python cannot start without them, and `startPython` says why not.
    for (const pack of await fetching.catch(() => new Promise(() => {}))) unpack(FS, pack);
  }
  return loadPyodide({ indexURL: inSite("runtime/"), env: { PYTHONPATH: MODULES, YATZY_HOME: HOME }, fsInit });
}

// `device` is what the page's `navigator` says. `folder` is the part of the data folder that this
// worker keeps in lasting storage, if any, and `listeners` are as for `openStorage`.
export async function startPython(packs, { device, folder, ...listeners }) {
  showDevice(device);
  const storageName = encodeURIComponent(new URL(`./${folder}`, location.href).pathname);
  const fetching = Promise.all(packs.map(fetchPack));
  const [python, storage] = await Promise.all([
    loadPython(fetching),
    folder === undefined ? null : openStorage(storageName, listeners),
    fetching,
  ]);
  if (storage) mountStorage(python, `${HOME}/${folder}`, storage);
  // For the browser's developer tools.
  self.python = python;
  return { python, storage };
}
