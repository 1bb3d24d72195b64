// Runs a page's cells, and then only carries messages between its boards and Python.

import { LOCK, boot } from "./boot.js";
import { FILES } from "./files-of-site.js";
import create from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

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

async function start() {
  // The site brings its WebAssembly compressed, since a plain host may not even know the type.
  const unzipped = (reply) => reply.body.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  const compiling = WebAssembly.compileStreaming(get("wasm").then((reply) => new Response(unzipped(reply), { headers })));
  const bytes = async (name) => new Uint8Array(await (await get(name)).arrayBuffer());
  const [snapshot, data, compiled] = await Promise.all([bytes("snapshot"), bytes("data"), compiling]);
  // Pyodide has no option for either: it is given its module, and an empty library.
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(compiled, imports).then((instance) => ({ instance, module: compiled }), fail);
  const load = (options) => loadPyodide({ indexURL: "./", lockFileContents: LOCK, ...options });
  return boot({ load, create }, { names: Object.keys(FILES), snapshot, data, read });
}

function fail(error) {
  postMessage({ failed: String(error) });
  return new Promise(() => {});
}

const started = start().catch(fail);

async function openPage(name) {
  const [open, cells] = await Promise.all([started, get(name).then((reply) => reply.text())]);
  return open(cells);
}

let page;
// The first message names the file with the page's cells.
onmessage = ({ data }) => {
  if (!page) page = openPage(data).catch(fail);
  else page.then((open) => postMessage({ replies: open.receive(data) })).catch(fail);
};
