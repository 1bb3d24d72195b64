// A lesson's page in the teacher's browser: it holds the board's vote, and sends everyone here.

import { element, inHeader, notebook, repeat } from "./page.js";
import { ask, pause } from "./server.js";

/** @typedef {import("./page.js").Report} Report */

const TALLY_MS = 700;
const SAID_MS = 3000;

/** The query, with the step and view that the page has now. @param {string} query */
function withStep(query) {
  const [fields, now] = [query, location.search].map((each) => new URLSearchParams(each));
  for (const name of ["view", "step"]) {
    const value = now.get(name);
    if (value) fields.set(name, value);
  }
  return String(fields);
}

// While a poll is on show, the page's address leads back to it, so a reload costs no step.
function addressKeeper() {
  const usual = new URL(location.href);
  usual.searchParams.delete("ask");
  return (/** @type {string | undefined} */ query) => {
    const wanted = new URL(usual);
    wanted.search = withStep(query || usual.search);
    if (wanted.href !== location.href) history.replaceState(history.state, "", wanted);
  };
}

/**
 * @param {{ words: import("./page.js").Words }} teacher
 * @returns {(report: Report) => void}
 */
export function asTeacher({ words }) {
  const keepAddress = addressKeeper();
  let query = location.search;
  /** @type {Report | null} The report of the one on show. */
  let poll = null;
  let held = ""; // the vote that the server holds
  const button = element("button", { id: "cl-me", type: "button", textContent: words.send_here });
  button.onclick = async () => {
    const reply = await ask("teacher/order", { notebook, query: withStep(query) });
    if (reply.status) button.textContent = reply.refusal ?? words.sent;
    await pause(SAID_MS);
    button.textContent = words.send_here;
  };
  inHeader(button);

  async function step() {
    if (held && held !== poll?.vote?.id) {
      if (!(await ask("teacher/order", { end_vote: held })).ok) return;
      held = "";
    }
    const shown = poll;
    if (!shown?.vote) return;
    held = shown.vote.id;
    const { ok, status, ...reply } = await ask("teacher/order", shown.vote);
    if (ok && shown === poll) shown.link.send(reply);
  }

  const hurry = repeat(step, TALLY_MS);
  addEventListener("pagehide", () => held && ask("teacher/order", { leave_vote: held }, true));
  return (report) => {
    if (!("vote" in report)) return;
    poll = report.vote ? report : null;
    query = report.query ?? query;
    hurry();
    keepAddress(poll?.query);
  };
}
