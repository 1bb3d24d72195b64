// Progress in localStorage, under "cardlib.LEARNER.ENTRY". Python reads the entries, and merges them.

import { CURRENT, isBlocked, keyOf, learners, read, write } from "./storage.js";

// The users of a JupyterHub share its address, and so one storage. Each starts with a learner of their own.
const { hubUser } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const ACCOUNT = hubUser && `hub-${hubUser.replace(/\W/g, (/** @type {string} */ sign) => `-${sign.charCodeAt(0)}-`)}`;
const FIRST = ACCOUNT || "1";
const CHOSEN = ACCOUNT ? `${CURRENT}:${ACCOUNT}` : CURRENT;
const RETRY_MS = 4000;
// In JupyterLab several notebooks share a window, so no focus event tells the course map.
export const WRITTEN = "cardlib-written";
const pages = new Map();

/** @typedef {import("./storage.js").Entries} Entries */

/** What the boards of one page share: Python has one progress for them all. */
class PageStore {
  learner = FIRST;
  /** @type {string | undefined} A class says who its pupil is. */
  pupil;
  /** @type {Entries | null} What Python has been told. */
  known = null;
  toldAt = 0;
  failed = false;
  askedToLast = false;
  /** @type {(value?: unknown) => void} */
  confirm = () => {};
  loaded = new Promise((resolve) => {
    this.confirm = resolve;
  });
  ready = Promise.resolve(window.cardlibPupil).then((pupil) => {
    this.pupil = pupil;
  });
}

/**
 * `loaded` resolves once Python has the progress.
 * @param {string} pageId
 * @param {(message: object) => void} tell
 */
export function connectStore(pageId, tell) {
  if (!pages.has(pageId)) pages.set(pageId, new PageStore());
  /** @type {PageStore} */
  const page = pages.get(pageId);

  // A class keeps what its pupil's browser cannot.
  function fail() {
    if (!(page.failed || page.pupil)) tell({ kept: false });
    page.failed = true;
  }

  function look() {
    if (isBlocked()) fail();
    const learner = page.pupil ?? read(CHOSEN) ?? FIRST;
    const { [learner]: stored = {}, ...others } = learners();
    for (const id in others) if (id.startsWith("hub-") && id !== ACCOUNT) delete others[id];
    return { learner, stored, others: page.pupil ? {} : others };
  }

  /** @param {ReturnType<typeof look>} found */
  function tellAll(found) {
    Object.assign(page, { learner: found.learner, known: { ...found.stored }, toldAt: Date.now() });
    tell({ ...found, whole: true });
  }

  // The first message may get lost, so each board repeats it unless another has just done so.
  async function load() {
    await page.ready;
    if (Date.now() - page.toldAt < RETRY_MS) return;
    tellAll(look());
    if (!(await navigator.storage?.persisted?.().catch(() => false))) tell({ lasting: false });
  }

  // Tells Python what other tabs have changed.
  function sync() {
    const { known } = page;
    if (!known) return;
    const found = look();
    if (found.learner !== page.learner) return tellAll(found);
    const changed = Object.keys({ ...known, ...found.stored }).filter((key) => found.stored[key] !== known[key]);
    const stored = Object.fromEntries(changed.map((key) => [key, found.stored[key] ?? null]));
    if (changed.length) tell({ stored, whole: false });
    page.known = found.stored;
  }

  // Only once there is something to keep, since Firefox asks the learner.
  async function askToLast() {
    page.askedToLast = true;
    if (await navigator.storage?.persist?.().catch(() => false)) tell({ lasting: true });
  }

  /**
   * A reply that was under way when the learner changed still goes to the one who earned it.
   * @param {Entries} changes
   * @param {string} learner
   */
  function keep(changes, learner) {
    const owner = learner || page.learner;
    const known = (owner === page.learner && page.known) || {};
    for (const [key, value] of Object.entries(changes)) {
      if (!write(keyOf(owner, key), value)) fail();
      if (value === null) delete known[key];
      else known[key] = value;
      if (/^(stars|homework|pad)\//.test(key) && !page.askedToLast) askToLast();
    }
    dispatchEvent(new Event(WRITTEN));
  }

  /** @param {string} learner */
  function become(learner) {
    if (!write(CHOSEN, learner)) fail();
    sync();
  }

  load();
  const retry = setInterval(load, RETRY_MS);
  const stop = () => clearInterval(retry);
  page.loaded.then(stop);
  return { sync, write: keep, become, stop, loaded: page.loaded, confirm: page.confirm };
}
