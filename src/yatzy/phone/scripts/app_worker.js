// The worker that runs the app: it answers the page's requests, and hands long jobs on.

import { inSite } from "./files.js";
import { fetchPack, startPython, unpack } from "./python.js";

// One job at a time, which Python sees to. Stopping a job takes its worker with it.
function jobRunner(name, device) {
  let worker;
  function stop() {
    worker?.terminate();
    worker = null;
  }
  const run = (job, onProgress) =>
    new Promise((resolve) => {
      worker ??= new Worker(inSite("job_worker.js"), { type: "module", name });
      worker.onerror = (event) => {
        // Otherwise the browser raises it again in this worker, which stops the whole app.
        event.preventDefault();
        resolve({ failure: event.message ?? "stopped" });
      };
      worker.onmessage = ({ data }) => ("done" in data ? onProgress(data.done) : resolve(data));
      worker.postMessage({ job, device }, [job.buffer]);
    });
  return { run, stop };
}

// The id of the latest request that has begun, and what that was at the latest commit.
let begunUpTo = 0;
let savedUpTo = 0;

async function start(device) {
  const { python, storage } = await startPython(["base", "yatzy", "web"], {
    device,
    folder: "",
    onRemove: () => (savedUpTo = begunUpTo),
    onClosed: () => postMessage({ failure: "storage_closed", savedUpTo }),
  });
  // The bridge switches the collector on again when it has started.
  python.pyimport("gc").disable();
  const bridge = python.pyimport("yatzy.phone.bridge");
  const addPack = (name) => fetchPack(name).then((pack) => unpack(python.FS, pack));
  const fault = bridge.start(
    (name) => jobRunner(name, device),
    addPack,
    (message) => postMessage(message),
  );
  if (fault) throw new Error(fault === "disk_full" ? "storage_full" : fault);
  return { storage, bridge };
}

let started;

// The page's first message tells of the device.
self.onmessage = ({ data: { device } }) => {
  self.onmessage = answer;
  started = start(device);
  started.then(
    () => postMessage({ ready: true }),
    (error) => postMessage({ failure: error instanceof WebAssembly.CompileError ? "too_old" : error.message }),
  );
};

async function answer({ data: { id, request, invitation } }) {
  const { storage, bridge } = await started;
  if (invitation) return bridge.invite(invitation);
  if (!request) return bridge.hang_up(id);
  if (!storage.checkOpen()) return;
  begunUpTo = Math.max(begunUpTo, id);
  try {
    bridge.answer(id, request);
  } catch (error) {
    postMessage({ failure: error.message });
  }
}
