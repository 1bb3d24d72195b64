// Carries messages between each page's boards and Python.
// The export writes FILES and boot.js above this line, since an import would cost a round trip.

const address = (name) => new URL(`../${FILES[name] ?? name}`, import.meta.url);
const network = fetch;

async function get(name) {
  const reply = await network(address(name));
  if (!reply.ok) throw new Error(`${reply.url}: ${reply.status}`);
  return reply;
}

function read(name) {
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address(name)}: ${request.status}`);
  return new Uint8Array(request.response);
}

async function start(fail) {
  // The site brings its WebAssembly compressed, since a plain host may not even know the type.
  const unzipped = (reply) => reply.body.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  const compiling = WebAssembly.compileStreaming(get("wasm").then((reply) => new Response(unzipped(reply), { headers })));
  const bytes = async (name) => new Uint8Array(await (await get(name)).arrayBuffer());
  const wanted = [bytes("snapshot"), bytes("data"), compiling, import("./pyodide.js"), import("./pyodide.asm.js")];
  const [snapshot, data, compiled, { loadPyodide }, { default: create }] = await Promise.all(wanted);
  // Pyodide has no option for either: it is given its module, and an empty library.
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(compiled, imports).then((instance) => ({ instance, module: compiled }), fail);
  const load = (options) => loadPyodide({ indexURL: "./", lockFileContents: LOCK, ...options });
  return boot({ load, create }, { names: Object.keys(FILES), snapshot, data, read });
}

const started = new Promise((resolve, reject) => start(reject).then(resolve, reject));

async function openPage(name) {
  const [open, cells] = await Promise.all([started, get(name).then((reply) => reply.text())]);
  return open(cells);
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
  port.onmessage = ({ data }) => {
    if (!page) (page = openPage(data)).catch(fail);
    else if (data === null) withPage((open) => (clearTimeout(timer), open.destroy()));
    else withPage((open) => reply(open, open.receive(data)));
  };
}

if ("onconnect" in self) onconnect = ({ ports }) => serve(ports[0]);
else serve(self);
