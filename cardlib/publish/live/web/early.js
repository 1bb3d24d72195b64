// Starts Python while the page is still being read, keeps what the learner does before the other scripts
// come, and falls back to pictures. It is no module, since a file on a disk or a sandboxed frame may load none.
(() => {
  const { src, dataset } = document.currentScript;
  if (!dataset.cells) return;
  const KEPT = { click: ".cl-board [data-action], .cl-go", keydown: "input", input: "[name]", change: "[name]" };
  const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const live = {};
  const early = [];
  // Without this mark the style sheet shows pictures, in case this very script does not arrive.
  document.documentElement.classList.add("cl-scripted");

  async function fallBack(why) {
    await parsed;
    if (document.body.classList.contains("cl-pictures")) return;
    live.stop?.();
    document.body.classList.add("cl-pictures");
    for (const still of document.querySelectorAll("noscript.cl-still")) {
      still.previousElementSibling.remove();
      still.outerHTML = still.textContent;
    }
    // A policy that ignores style attributes still lets a script set them.
    for (const styled of document.querySelectorAll("[style]")) styled.style.cssText = styled.getAttribute("style");
    document.getElementById(`cl-${why}`).hidden = false;
  }

  function policyAllowsPlay() {
    const probe = document.createElement("p");
    probe.setAttribute("style", "color: red");
    try {
      return new WebAssembly.Module(EMPTY_MODULE) && probe.style.length > 0;
    } catch {
      return false;
    }
  }

  function obstacle() {
    if (location.protocol === "file:") return "on_disk";
    if (origin === "null") return "sandboxed";
    if (!window.WebAssembly || !window.DecompressionStream) return "too_old";
    return policyAllowsPlay() ? null : "forbidden";
  }

  function keep(event) {
    const target = event.target.closest(KEPT[event.type]);
    if (!target || (event.type === "keydown" && event.key !== "Enter")) return;
    if (event.type === "click") target.classList.add("cl-pressed");
    early.push([target, new event.constructor(event.type, event)]);
  }

  live.handOver = () => {
    for (const type in KEPT) removeEventListener(type, keep);
    for (const [target, event] of early) target.dispatchEvent(event);
  };

  // A shared worker outlives the page, so the next lesson finds Python awake.
  function startWorker(address) {
    try {
      return new SharedWorker(address, { type: "module", extendedLifetime: true });
    } catch {
      return new Worker(address, { type: "module" }); // some phones and frames have none
    }
  }

  function failed(error) {
    console.warn(error);
    fallBack("not_loaded");
  }

  function hear({ data }) {
    if (data.failed) failed(data.failed);
    // The last fifth of the bar stands for Python's start.
    if (data.share) document.querySelector("#cl-loading progress")?.setAttribute("value", 0.8 * data.share);
  }

  async function start() {
    const worker = Object.assign(startWorker(new URL("worker.js", src)), { onerror: failed });
    live.worker = worker.port ?? worker;
    worker.port?.start();
    addEventListener("pagehide", ({ persisted }) => persisted || live.worker.postMessage(null));
    live.worker.addEventListener("message", hear);
    live.worker.postMessage(dataset.cells);
    for (const type in KEPT) addEventListener(type, keep);
    const [{ connect }] = await Promise.all([import(new URL("live.js", src)), parsed]);
    connect(live);
  }

  const why = obstacle();
  if (why) fallBack(why);
  else start().catch(failed);
})();
