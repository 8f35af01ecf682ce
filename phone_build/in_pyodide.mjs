// Runs a Python file in Pyodide, with the given folders as /0, /1 and so on.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [modules, script, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${modules}/pyodide/pyodide.mjs`));
// The same bytes each time, and no columns for tracebacks, which are a tenth of the size.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
for (const [number, folder] of folders.entries()) python.mountNodeFS(`/${number}`, folder);
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
