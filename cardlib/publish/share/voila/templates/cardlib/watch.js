// Keeps answers that come before the scripts, and says when the page has lost its kernel or stays
// dead. It is written into the page, so that it runs even if no other script arrives.
window.cardlibWatch = (() => {
  const POLL_MS = 4000;
  const DEAD_MS = 30_000;
  const RETRIED = "#retried";
  const KEPT = { click: ".cl-board [data-action]", keydown: ".cl-board input" };
  const { base, kernel } = document.querySelector("main").dataset;
  const banner = document.getElementById("cl-lost");
  const watch = { kernelIsGone: false, kernelUrl: () => `${base}api/kernels/${kernel}` };
  const early = [];
  let readyAt = Infinity;
  let failures = 0;

  function keep(event) {
    const target = event.target.closest(KEPT[event.type]);
    if (!target || (event.type === "keydown" && event.key !== "Enter")) return;
    if (event.type === "click") target.classList.add("cl-pressed");
    early.push([target, new event.constructor(event.type, event)]);
  }

  watch.handOver = () => {
    if (location.hash === RETRIED) history.replaceState(null, "", location.href.split("#")[0]);
    for (const type in KEPT) removeEventListener(type, keep);
    for (const [target, event] of early) target.dispatchEvent(event);
  };

  // A browser remembers a module that failed to load, so only a reload can try it again.
  watch.scriptFailed = () => {
    readyAt = -Infinity;
    if (location.hash === RETRIED) return (banner.hidden = false);
    history.replaceState(null, "", RETRIED);
    location.reload();
  };

  async function check() {
    try {
      const reply = await fetch(watch.kernelUrl(), { signal: AbortSignal.timeout(POLL_MS), cache: "no-store" });
      // A proxy's own errors pass; the server's refusals do not.
      if (reply.status >= 500) throw new Error(reply.statusText);
      watch.kernelIsGone = !reply.ok;
      if (failures) dispatchEvent(new Event("cardlib-network-back"));
      failures = 0;
    } catch {
      failures += 1;
    }
    const dead = document.querySelector(":is([data-model], [data-widget]):not([data-live])");
    const failed = document.querySelector(".jupyter-widgets-error-widget");
    banner.hidden = !(watch.kernelIsGone || failures > 1 || failed || (dead && Date.now() - readyAt > DEAD_MS));
    if (!watch.kernelIsGone) setTimeout(check, POLL_MS);
  }

  function leave() {
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`${base}voila/api/shutdown/${kernel}`, form);
  }

  banner.querySelector("button").onclick = () => location.reload();
  for (const type in KEPT) addEventListener(type, keep);
  document.addEventListener("readystatechange", () => (readyAt = Math.min(readyAt, Date.now())));
  // Voila would leave on "beforeunload". iOS never sends that, and elsewhere it comes so early
  // that somebody else could take the place before the next page is asked for.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", leave);
  // Coming back through the history shows a page whose kernel ended when it was left.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  setTimeout(check, POLL_MS);
  return watch;
})();
