// What the pupil's and the teacher's half of a lesson's page share.

import { pause } from "./server.js";

export const notebook = decodeURIComponent(location.pathname.split("/voila/render/")[1]);
export const element = (name, properties) => Object.assign(document.createElement(name), properties);
export const inHeader = (part) => document.getElementById("cl-theme").before(part);

// Runs `step` again and again, never twice at once. Calling the result cuts the pause short.
export function repeat(step, ms) {
  let wake;
  (async () => {
    for (;;) {
      const woken = new Promise((resolve) => (wake = resolve));
      await step();
      await Promise.race([woken, pause(ms)]);
    }
  })();
  return () => wake();
}
