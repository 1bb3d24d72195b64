// node as_worker.mjs WORKER CELLS MESSAGES: runs the site's own worker as a browser would, and prints its replies.

import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [worker, cells, messages] = process.argv.slice(2);
// A module with one struct type.
const hasWasmGC = WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0));
const waiting = JSON.parse(messages);
/** @type {[board: string, reply: { frame?: { turn: number } }][]} */
const replies = [];

/** @param {string} data */
const send = (data) => self.onmessage?.(new MessageEvent("message", { data }));

/** @param {{ failed?: string, replies?: string }} message */
function postMessage(message) {
  if (message.failed) throw new Error(message.failed);
  if (!message.replies) return;
  replies.push(...JSON.parse(message.replies));
  const turn = replies.findLast(([, reply]) => reply.frame)?.[1].frame?.turn ?? 0;
  if (!waiting.length) return process.stdout.write(JSON.stringify({ hasWasmGC, replies }), () => process.exit());
  const [board, next] = waiting.shift();
  send(JSON.stringify([board, { ...next, turn }]));
}

// Pyodide and Emscripten must take this for a browser's worker.
Object.assign(process, { browser: true, type: "renderer" });
Object.assign(globalThis, {
  self: globalThis,
  location: pathToFileURL(worker),
  WorkerGlobalScope: { [Symbol.hasInstance]: () => true },
  postMessage,
  close() {},
  fetch: async (/** @type {URL} */ url) => new Response(fs.readFileSync(url)),
  XMLHttpRequest: class {
    status = 200;
    /**
     * @param {string} _method
     * @param {URL} url
     */
    open(_method, url) {
      this.response = new Uint8Array(fs.readFileSync(url)).buffer;
    }
    send() {}
  },
});
await import(location.href);
send(cells);
postMessage({ replies: "[]" });
