// Starts Python, and carries messages between it and each page's boards.
// The export writes LOCK, download.js and install.js above this line, since an import would cost a round trip.

const FIRST = ["wasm", "stdlib", "cardlib"];
const PATIENCE_MS = 40_000;
const waitingPorts = new Set();
const arrived = {};

function showProgress(name, size) {
  arrived[name] = size;
  const sum = (sizeOf) => FIRST.reduce((total, each) => total + sizeOf(each), 0);
  const share = sum((each) => arrived[each] ?? 0) / sum((each) => FILES[each].size);
  for (const port of waitingPorts) port.postMessage({ share });
}

async function start() {
  const [wasm, stdlib, cardlib] = FIRST.map((name) => download(name, (size) => showProgress(name, size)));
  // Not every host knows that .mjs is a script, so the site calls both of Pyodide's .js.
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
  return install(python, await cardlib, () => downloadAtOnce("numpy"));
}

const started = start();

async function openPage(name) {
  const [open, cells] = await Promise.all([started, download(name)]);
  return open(new TextDecoder().decode(cells));
}

// A page's first message names the file with its cells, and its last is null.
function serve(port) {
  let page, timer;
  function fail(error) {
    port.postMessage({ failed: String(error) });
    close(); // so that a reload starts afresh
  }
  const withPage = (use) => page.then(use).catch(fail);
  // The cells that no message has needed yet run one by one, whenever none is waiting.
  function reply(open, replies) {
    clearTimeout(timer);
    if (!replies) return;
    port.postMessage({ replies });
    timer = setTimeout(withPage, 0, () => reply(open, open.advance()));
  }
  waitingPorts.add(port);
  port.onmessage = ({ data }) => {
    if (!page) (page = openPage(data)).then(() => waitingPorts.delete(port), fail);
    else if (data === null) withPage((open) => (clearTimeout(timer), open.destroy()));
    else withPage((open) => reply(open, open.receive(data)));
  };
}

if ("onconnect" in self) onconnect = ({ ports }) => serve(ports[0]);
else serve(self);
