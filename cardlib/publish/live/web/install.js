// Puts cardlib into a Pyodide that has started, in a worker or under Node.js.

/** @typedef {ArrayBuffer | Uint8Array} Archive */

/**
 * A `Page` of page.py. Messages and replies are JSON.
 * @typedef {object} Page
 * @property {(message: string) => string | undefined} receive
 * @property {() => string | undefined} advance
 * @property {() => string} describe
 * @property {() => void} destroy
 */

/**
 * @param {any} python
 * @param {Archive} cardlib
 * @param {(name: string) => Archive} read Gives another archive at once, since an import cannot wait.
 * @returns {(cells: string) => Page} How to open a page.
 */
export function install(python, cardlib, read) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  /** @param {Archive} archive */
  const unpack = (archive) => python.unpackArchive(archive, "zip", { extractDir });
  unpack(cardlib);
  python.pyimport("cardlib.publish.live.start").start((/** @type {string} */ name) => unpack(read(name)));
  return python.pyimport("cardlib.publish.live.page").Page;
}
