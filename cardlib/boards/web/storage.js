// localStorage, and the page's memory for what that will not take. A class's scripts use it too.

window.cardlibUnkept ??= new Map();
const unkept = window.cardlibUnkept;
const ENTRY = /^cardlib\.(?!class\.)([\w-]+)\.(.+)$/s;
export const CURRENT = "cardlib.learner";

/** @typedef {Record<string, string | null>} Entries */

/** @param {string} key */
export function read(key) {
  try {
    return unkept.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser keeps it.
 * @param {string} key
 * @param {string | null} value
 */
export function write(key, value) {
  unkept.delete(key);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    if (value !== null) unkept.set(key, value);
    return false;
  }
}

export function isBlocked() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

export const keys = () => [...(isBlocked() ? [] : Object.keys(localStorage)), ...unkept.keys()];

/** @type {(learner: string, entry: string) => string} */
export const keyOf = (learner, entry) => `cardlib.${learner}.${entry}`;

/** The progress of each learner who uses this browser. */
export function learners() {
  /** @type {Record<string, Entries>} */
  const found = {};
  for (const key of keys()) {
    const [, learner, entry] = key.match(ENTRY) ?? [];
    if (!learner) continue;
    found[learner] ??= {};
    found[learner][entry] = read(key);
  }
  return found;
}
