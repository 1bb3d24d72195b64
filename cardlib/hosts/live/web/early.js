// Starts Python while the page is still being read, keeps what the learner does before the scripts
// come, and falls back to pictures. It is written into the page, since a file on a disk may load no module.
window.cardlibLive = (() => {
  const KEPT = { click: ".cl-board [data-action], .cl-go", keydown: "input", input: "[name]", change: "[name]" };
  const live = {};
  const early = [];

  live.fallBack = (why) => {
    if (document.readyState === "loading") return addEventListener("DOMContentLoaded", () => live.fallBack(why));
    if (document.body.classList.contains("cl-pictures")) return;
    live.stop?.();
    document.body.classList.add("cl-pictures");
    for (const still of document.querySelectorAll("noscript.cl-still")) {
      still.previousElementSibling.remove();
      still.outerHTML = still.textContent;
    }
    document.getElementById(`cl-${why}`).hidden = false;
  };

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

  if (location.protocol === "file:") live.fallBack("on_disk");
  else if (!window.WebAssembly || !window.DecompressionStream) live.fallBack("too_old");
  else {
    const kit = new URL(document.currentScript.dataset.kit, location.href);
    const failed = () => live.fallBack("not_loaded");
    const worker = Object.assign(startWorker(`${kit}worker.js`), { onerror: failed });
    live.worker = worker.port ?? worker;
    worker.port?.start();
    addEventListener("pagehide", ({ persisted }) => persisted || live.worker.postMessage(null));
    live.worker.addEventListener("message", ({ data }) => data.failed && (console.warn(data.failed), failed()));
    live.worker.postMessage(document.currentScript.dataset.cells);
    for (const type in KEPT) addEventListener(type, keep);
    const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    Promise.all([import(`${kit}live.js`), parsed]).then(([{ start }]) => start(live), failed);
  }
  return live;
})();
