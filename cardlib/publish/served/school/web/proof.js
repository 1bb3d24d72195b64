// The teacher's page has the proof in its address, and leaves it for the projector and the lessons.

const PAGE = new URL("teacher", import.meta.url).pathname;
const KEPT = `cardlib-proof:${PAGE}`;
const own = location.pathname === PAGE ? new URLSearchParams(location.search).get("proof") : null;

export function proof() {
  try {
    if (own) localStorage.setItem(KEPT, own);
    return own ?? localStorage.getItem(KEPT);
  } catch {
    return own;
  }
}

proof();
