// Pyodide under Node.js, for the scripts of this folder.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { LIBRARY, LOCK, install } from "../web/boot.js";

// Pyodide insists on an archive. Its library is put into a folder instead, as in the browser.
const NO_ARCHIVE = fileURLToPath(new URL("empty", import.meta.url));

export function filesIn(folder) {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
  const name = (file) => path.relative(folder, file).replaceAll(path.sep, "/");
  return paths.sort().map((file) => [name(file), new Uint8Array(fs.readFileSync(file))]);
}

export async function pyodideIn(home) {
  const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
  const { default: create } = await import(pathToFileURL(`${home}/pyodide.asm.mjs`));
  const load = (options) => loadPyodide({ indexURL: home, stdLibURL: NO_ARCHIVE, lockFileContents: LOCK, ...options });
  return { load, create };
}

export async function startPython(home, files, options) {
  const { load } = await pyodideIn(home);
  return load({ env: { PYTHONPATH: LIBRARY }, fsInit: (FS) => install(FS, files), ...options });
}

// Node.js would print the line that failed, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});
