// Runs pytest in stock Pyodide: node run.mjs PYODIDE MOUNTS ARGUMENT…
// MOUNTS is JSON, with a folder of this machine for each folder that Python is to see.

import { pathToFileURL } from "node:url";

// Node.js would print the line that failed, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});

const [home, mounts, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: home, env: { PYTHONDONTWRITEBYTECODE: "1" } });
const folders = JSON.parse(mounts);
for (const [inside, outside] of Object.entries(folders)) {
  pyodide.mountNodeFS(inside, outside);
  pyodide.pyimport("sys").path.append(inside);
}
pyodide.pyimport("gc").set_threshold(100_000); // as conftest.py does
process.exitCode = pyodide.pyimport("pytest").main(pyodide.toPy(options)).valueOf();
