// Fetches the site's files in the worker. The export writes FILES, with each one's name and size, above this line.
// They come with a checksum, which a login page or a download that was cut short does not pass.

const network = fetch;
/** @param {string} name */
const address = (name) => new URL(`../${FILES[name]?.name ?? name}`, import.meta.url);

/**
 * @param {string} name
 * @param {RequestCache} cache
 * @param {(size: number) => void} count
 */
async function unzipped(name, cache, count) {
  const reply = await network(address(name), { cache });
  if (!reply.ok || !reply.body) throw new Error(`${reply.url}: ${reply.status}`);
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      count(size);
      stream.enqueue(chunk);
    },
  });
  return new Response(reply.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * The second try passes the browser's cache, which may have kept a wrong answer.
 * @param {string} name
 * @param {(size: number) => void} count
 */
export function download(name, count = () => {}) {
  return unzipped(name, "default", count).catch(() => unzipped(name, "reload", count));
}

const askedBefore = new Set();

/**
 * @param {string} name
 * @returns {ArrayBuffer}
 */
export function downloadAtOnce(name) {
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  if (askedBefore.has(name)) request.setRequestHeader("Cache-Control", "no-cache");
  askedBefore.add(name);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address(name)}: ${request.status}`);
  return request.response;
}

/**
 * Pyodide asks for its WebAssembly and its library by address. A plain host would send them at three times
 * the size, and without the type that WebAssembly needs. So these two requests are answered from our downloads.
 * Pyodide does not promise to ask in this way. Returns how to stop, which frees the downloads.
 * @param {Promise<ArrayBuffer>} wasm
 * @param {Promise<ArrayBuffer>} stdlib
 */
export function answerPyodide(wasm, stdlib) {
  self.fetch = async (url, options) => {
    if (`${url}`.endsWith("/pyodide.asm.wasm"))
      return new Response(await wasm, { headers: { "Content-Type": "application/wasm" } });
    return `${url}`.endsWith("/python_stdlib.zip") ? new Response(await stdlib) : network(url, options);
  };
  return () => {
    self.fetch = network;
  };
}
