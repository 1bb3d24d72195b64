// Pyodide under Node.js, for the scripts of this folder.

import { pathToFileURL } from "node:url";

/**
 * @param {string} home
 * @param {object} options
 */
export async function loadPyodideFrom(home, options) {
  const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`).href);
  return loadPyodide({ indexURL: home, ...options });
}

// Node.js would print the line that failed, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});
