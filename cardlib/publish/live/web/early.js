// Starts Python while the page is still being read, keeps what the learner does before the other scripts
// come, and falls back to pictures. It is no module, since a file on a disk or a sandboxed frame may load none.
(() => {
  const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
  if (!dataset.cells) return;
  /** @type {Record<string, string>} */
  const KEPT = { click: ".cl-board [data-action]", keydown: "input", input: "[name]", change: "[name]" };
  const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  /** @type {{ worker?: Worker | MessagePort, stop?: () => void, handOver?: () => void }} */
  const live = {};
  /** @type {[Element, Event][]} */
  const early = [];
  // Without this mark the style sheet shows pictures, in case this very script does not arrive.
  document.documentElement.classList.add("cl-scripted");

  /** @param {string} why */
  async function fallBack(why) {
    await parsed;
    if (document.body.classList.contains("cl-pictures")) return;
    live.stop?.();
    document.body.classList.add("cl-pictures");
    dispatchEvent(new Event("cardlib-pictures"));
    for (const still of document.querySelectorAll("noscript.cl-still")) {
      still.previousElementSibling?.remove();
      still.outerHTML = still.textContent;
    }
    // A policy that ignores style attributes still lets a script set them.
    /** @type {NodeListOf<HTMLElement>} */
    const styled = document.querySelectorAll("[style]");
    for (const each of styled) each.style.cssText = each.getAttribute("style") ?? "";
    document.getElementById(`cl-${why}`)?.removeAttribute("hidden");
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

  /** @param {Event} event */
  function keep(event) {
    const target = /** @type {Element} */ (event.target).closest(KEPT[event.type]);
    if (!target || (event instanceof KeyboardEvent && event.key !== "Enter")) return;
    if (event.type === "click") target.classList.add("cl-pressed");
    const SameKind = /** @type {typeof Event} */ (event.constructor);
    early.push([target, new SameKind(event.type, event)]);
  }

  live.handOver = () => {
    for (const type in KEPT) removeEventListener(type, keep);
    for (const [target, event] of early) target.dispatchEvent(event);
  };

  /**
   * A shared worker outlives the page, so the next lesson finds Python awake.
   * @param {URL} address
   */
  function startWorker(address) {
    try {
      return new SharedWorker(address, /** @type {WorkerOptions} */ ({ type: "module", extendedLifetime: true }));
    } catch {
      return new Worker(address, { type: "module" }); // some phones and frames have none
    }
  }

  /** @param {unknown} error */
  function failed(error) {
    console.warn(error);
    fallBack("not_loaded");
  }

  /** @param {Event} event */
  function hear(event) {
    const { data } = /** @type {MessageEvent} */ (event);
    if (data.failed) failed(data.failed);
    // The last fifth of the bar stands for Python's start.
    if (data.share) document.querySelector("#cl-loading progress")?.setAttribute("value", String(0.8 * data.share));
  }

  async function start() {
    const worker = Object.assign(startWorker(new URL("worker.js", src)), { onerror: failed });
    const port = "port" in worker ? worker.port : worker;
    if ("start" in port) port.start();
    live.worker = port;
    addEventListener("pagehide", ({ persisted }) => persisted || port.postMessage(null));
    port.addEventListener("message", hear);
    port.postMessage(dataset.cells);
    for (const type in KEPT) addEventListener(type, keep);
    const [{ connect }] = await Promise.all([import(new URL("live.js", src).href), parsed]);
    connect(live);
  }

  const why = obstacle();
  if (why) fallBack(why);
  else start().catch(failed);
})();
