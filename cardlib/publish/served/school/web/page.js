// What the pupil's and the teacher's half of a lesson's page share.

import { pause } from "./server.js";

/** @typedef {Record<string, string>} Words */

/**
 * What a board tells its page.
 * @typedef {object} Report
 * @property {import("./keeping.js").Answer} [answer]
 * @property {{ id: string } | null} [vote]
 * @property {string} [query]
 * @property {{ send: (message: object) => void }} link
 */

export const notebook = decodeURIComponent(location.pathname.split("/voila/render/")[1]);
/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} [properties]
 * @returns {HTMLElementTagNameMap[Name]}
 */
export const element = (name, properties) => Object.assign(document.createElement(name), properties);
/** @param {Element} part */
export const inHeader = (part) => document.getElementById("cl-theme")?.before(part);

/**
 * Runs `step` again and again, never twice at once. Calling the result cuts the pause short.
 * @param {() => Promise<unknown>} step
 * @param {number} ms
 */
export function repeat(step, ms) {
  /** @type {(value?: unknown) => void} */
  let wake;
  (async () => {
    for (;;) {
      const woken = new Promise((resolve) => {
        wake = resolve;
      });
      await step();
      await Promise.race([woken, pause(ms)]);
    }
  })();
  return () => wake();
}
