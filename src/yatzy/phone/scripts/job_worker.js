// A worker for long jobs, so that none holds up a tap. It is named "coach" or "imports".

import { startPython } from "./python.js";

const onClosed = () => postMessage({ failure: "storage_closed" });
const start = (device) =>
  name === "coach"
    ? startPython(["base", "rest", "yatzy", "numpy"], { device, folder: "value-tables", onClosed })
    : startPython(["base", "rest", "yatzy", "web", "sheets"], { device });
let started;

self.onmessage = async ({ data: { job, device } }) => {
  started ??= start(device);
  try {
    const { python, storage } = await started;
    if (storage && !storage.checkOpen()) return;
    const { run_pickled } = python.pyimport("yatzy.phone.runner");
    const answer = run_pickled(job, (done) => postMessage({ done }));
    postMessage({ answer }, [answer.buffer]);
  } catch (error) {
    postMessage({ failure: error.message });
  }
};
