// Progress in localStorage, one key for each entry, so that two tabs never overwrite each other.

const PREFIX = "cardlib.1.";
// In JupyterLab several notebooks share a window, so no focus event tells the course map.
const WRITTEN = "cardlib-written";

// A page that is being left has closed its connection, while a bot's timer may still fire.
function tell(model, message, file) {
  try {
    model.send(message, undefined, file && [file]);
  } catch {
    // If the page stays, its board says that nobody answers.
  }
}

function snapshot() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return new Map(keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]));
}

// Each board loads this module anew, so what the boards of a page share lives on the window.
function connectStore(model) {
  const page = ((window.cardlibPages ??= {})[model.get("page_id")] ??= {});

  function fail() {
    if (!page.failed) tell(model, { kept: false });
    page.failed = true;
  }

  // Tells Python what it does not know yet: everything at first, later what other tabs did.
  function sync() {
    if (page.failed) return;
    let now;
    try {
      now = snapshot();
    } catch {
      return fail();
    }
    const known = page.known ?? new Map();
    const changed = [...now.keys(), ...known.keys()].filter((key) => now.get(key) !== known.get(key));
    if (changed.length || !page.known) {
      const stored = Object.fromEntries(changed.map((key) => [key, now.get(key) ?? null]));
      tell(model, { stored, whole: !page.known });
    }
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
      if (value === null) page.known?.delete(key);
      else page.known?.set(key, value);
    }
    dispatchEvent(new Event(WRITTEN));
  }

  return { sync, write };
}
