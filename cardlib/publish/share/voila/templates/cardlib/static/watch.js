// Says when a page has lost its kernel or stays blank. Progress is in the browser, so a reload loses nothing.
(() => {
  const POLL_MS = 4000;
  const BLANK_MS = 40_000;
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const banner = document.getElementById("cl-lost");
  banner.querySelector("button").onclick = () => location.reload();
  let loadedAt = Infinity;
  let failures = 0;
  addEventListener("load", () => (loadedAt = Date.now()));

  async function check() {
    try {
      const signal = AbortSignal.timeout(3 * POLL_MS);
      const reply = await fetch(`${config.baseUrl}api/kernels/${config.kernelId}`, { signal, cache: "no-store" });
      failures = reply.ok ? 0 : Infinity;
    } catch {
      failures += 1;
    }
    const blank = document.querySelector("[data-loading]:not(:has(.cl-board, .jupyter-widgets))");
    banner.hidden = failures < 2 && !(blank && Date.now() - loadedAt > BLANK_MS);
    if (failures < Infinity) setTimeout(check, POLL_MS);
  }
  setTimeout(check, POLL_MS);
  // Coming back through the history shows a page whose kernel ended when it was left.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
