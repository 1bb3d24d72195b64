// Progress in localStorage, one key for each entry, so that two tabs never overwrite each other.

const PREFIX = "cardlib.1.";
const RETRY_MS = 4000;
// In JupyterLab several notebooks share a window, so no focus event tells the course map.
export const WRITTEN = "cardlib-written";
const pages = new Map();

function snapshot() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return new Map(keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]));
}

// The boards of one page share what Python knows. `loaded` resolves once it has the progress.
export function connectStore(pageId, tell) {
  if (!pages.has(pageId)) {
    const page = { known: null, toldAt: 0 };
    page.loaded = new Promise((resolve) => (page.confirm = resolve));
    pages.set(pageId, page);
  }
  const page = pages.get(pageId);

  function fail() {
    if (!page.failed) tell({ kept: false });
    page.failed = true;
  }

  function read() {
    try {
      return snapshot();
    } catch {
      fail();
      return new Map();
    }
  }

  // The first message may get lost, so each board repeats it unless another has just done so.
  function load() {
    if (Date.now() - page.toldAt < RETRY_MS) return;
    page.toldAt = Date.now();
    page.known = read();
    tell({ stored: Object.fromEntries(page.known), whole: true });
  }

  // Tells Python what other tabs have changed.
  function sync() {
    if (page.failed) return;
    const [known, now] = [page.known, read()];
    const changed = [...now.keys(), ...known.keys()].filter((key) => now.get(key) !== known.get(key));
    const stored = Object.fromEntries(changed.map((key) => [key, now.get(key) ?? null]));
    if (changed.length) tell({ stored, whole: false });
    page.known = now;
  }

  function write(changes) {
    for (const [key, value] of Object.entries(changes)) {
      try {
        if (value === null) localStorage.removeItem(PREFIX + key);
        else localStorage.setItem(PREFIX + key, value);
      } catch {
        fail();
      }
      if (value === null) page.known.delete(key);
      else page.known.set(key, value);
    }
    dispatchEvent(new Event(WRITTEN));
  }

  load();
  const retry = setInterval(load, RETRY_MS);
  const stop = () => clearInterval(retry);
  page.loaded.then(stop);
  return { sync, write, stop, loaded: page.loaded, confirm: page.confirm };
}
