// Starts Python, and carries messages between it and each page's boards.
// The export writes LOCK, download.js and install.js above this line, since an import would cost a round trip.

/** @typedef {MessagePort | DedicatedWorkerGlobalScope} Port */
/** @typedef {import("./install.js").Page} Page */

const FIRST = ["wasm", "stdlib", "cardlib"];
const PATIENCE_MS = 40_000;
/** @type {Set<Port>} */
const waitingPorts = new Set();
/** @type {Record<string, number>} */
const arrived = {};

/**
 * @param {string} name
 * @param {number} size
 */
function showProgress(name, size) {
  arrived[name] = size;
  /** @param {(name: string) => number} sizeOf */
  const sum = (sizeOf) => FIRST.reduce((total, each) => total + sizeOf(each), 0);
  const share = sum((each) => arrived[each] ?? 0) / sum((each) => FILES[each].size);
  for (const port of waitingPorts) port.postMessage({ share });
}

async function start() {
  const [wasm, stdlib, cardlib] = FIRST.map((name) => download(name, (size) => showProgress(name, size)));
  // Not every host knows that .mjs is a script, so the site calls both of Pyodide's .js.
  // @ts-expect-error: only the export has these files
  const scripts = Promise.all([import("./pyodide.js"), import("./pyodide.asm.js")]);
  const stopAnswering = answerPyodide(wasm, stdlib);
  const loading = scripts.then(([{ loadPyodide }, { default: createPyodideModule }]) =>
    loadPyodide({ indexURL: new URL(".", import.meta.url).href, lockFileContents: LOCK, createPyodideModule }),
  );
  // Where the browser cannot run it, Pyodide only warns and never answers.
  const givenUp = Promise.all([wasm, stdlib, cardlib, scripts]).then(
    () => new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("Python did not start"))),
  );
  const python = await Promise.race([loading, givenUp]);
  stopAnswering();
  return install(python, await cardlib, downloadAtOnce);
}

const started = start();

/** @param {string} name */
async function openPage(name) {
  const [open, cells] = await Promise.all([started, download(name)]);
  return open(new TextDecoder().decode(cells));
}

/**
 * A page's first message names the file with its cells, and its last is null.
 * @param {Port} port
 */
function serve(port) {
  /** @type {Promise<Page> | undefined} */
  let page;
  let timer = 0;
  /** @param {unknown} error */
  function fail(error) {
    port.postMessage({ failed: String(error) });
    close(); // so that a reload starts afresh
  }
  /** @param {(open: Page) => void} use */
  const withPage = (use) => page?.then(use).catch(fail);
  /**
   * The cells that no message has needed yet run one by one, whenever none is waiting.
   * @param {Page} open
   * @param {string | undefined} replies
   */
  function reply(open, replies) {
    clearTimeout(timer);
    if (!replies) return;
    port.postMessage({ replies });
    timer = setTimeout(withPage, 0, () => reply(open, open.advance()));
  }
  /** @param {Page} open */
  function leave(open) {
    clearTimeout(timer);
    open.destroy();
  }
  waitingPorts.add(port);
  port.onmessage = (/** @type {MessageEvent} */ { data }) => {
    if (!page) {
      page = openPage(data);
      page.then(() => waitingPorts.delete(port), fail);
    } else if (data === null) withPage(leave);
    else withPage((open) => reply(open, open.receive(data)));
  };
}

const scope = /** @type {SharedWorkerGlobalScope | DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));
if ("onconnect" in scope) scope.onconnect = ({ ports }) => serve(ports[0]);
else serve(scope);
