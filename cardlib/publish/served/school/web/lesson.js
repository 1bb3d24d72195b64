// A lesson's page in a class: it passes on what the boards report, as a pupil's or the teacher's.

import { asTeacher } from "./front.js";
import { keeper } from "./keeping.js";
import { element, inHeader, notebook, repeat } from "./page.js";
import { votingPaper } from "./paper.js";
import { address, ask, pause } from "./server.js";

/** @typedef {import("./page.js").Report} Report */

const SYNC_MS = 1500;
const FOLLOWED = `cardlib-followed-${location.port}`; // a cookie, which a full storage does not stop

// The boards wait for this, so that they show the pupil's own progress and no other.
/** @type {(owner?: string) => void} */
let tellPupil;
window.cardlibPupil = new Promise((resolve) => {
  tellPupil = resolve;
});

/** @type {Report[]} */
const early = [];
/** @type {(report: Report) => void} */
let hear = (report) => early.push(report);
addEventListener("cardlib-report", (event) => hear(event.detail));

/**
 * Homework asks for a name, which a pupil in a class has already given.
 * @param {string} name
 */
function offerName(name) {
  const field = document.querySelector('[data-action="sign"]')?.closest(".cl-board")?.querySelector("input");
  if (field && !field.value && field !== document.activeElement) field.value = name;
}

/** @param {{ id: string, address: string }} order */
function follow({ id, address }) {
  const mark = `${FOLLOWED}=${id}`;
  if (document.cookie.split("; ").includes(mark)) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https, which a classroom lacks
  document.cookie = `${mark}; path=/; max-age=86400; samesite=lax`;
  location.href = address;
}

/**
 * @param {import("./keeping.js").Pupil & { words: import("./page.js").Words }} me
 * @returns {(report: Report) => void}
 */
function asPupil(me) {
  const kept = keeper(me);
  const own = `${address("join")}&next=${encodeURIComponent(location.pathname + location.search)}`;
  inHeader(element("a", { id: "cl-me", textContent: me.name, href: own }));
  const note = document.body.appendChild(element("p", { id: "cl-class-note", className: "cl-alert", hidden: true }));
  const lesson = notebook.replace(/^.*\/|\.ipynb$/g, "");
  /** @type {string | null} The id of the vote on show. */
  let paper = null;
  /** @type {[paper: string | null, option: number] | null} Until the server has it. */
  let choice = null;
  const showVote = votingPaper(me.words, (option) => {
    choice = [paper, option];
    hurry();
  });

  async function step() {
    if (document.hidden && !kept.unsent()) return tellPupil(me.owner);
    offerName(me.name);
    const vote = choice;
    const reply = await kept.sync({ lesson, paper, vote });
    if (reply.status === 401) return location.reload();
    tellPupil(me.owner);
    const unsent = reply.refusal ?? (kept.unsent() ? me.words.unsent : "");
    note.textContent = reply.ok ? [...new Set(Object.values(reply.refused))].join(" ") : unsent;
    note.hidden = !note.textContent;
    if (!reply.ok) return;
    if (choice !== vote) return; // a newer tap is on its way
    choice = null;
    paper = reply.vote?.id ?? null;
    showVote(reply.vote);
    if (reply.go) follow(reply.go);
  }

  const hurry = repeat(step, SYNC_MS);
  document.addEventListener("visibilitychange", hurry);
  return ({ answer }) => {
    if (!answer) return;
    kept.add(answer);
    hurry();
  };
}

async function start() {
  let me = await ask("sync");
  while (!me.ok) {
    if (me.status === 401) return location.reload();
    await pause(SYNC_MS);
    me = await ask("sync");
  }
  if (me.teacher) tellPupil();
  hear = (me.teacher ? asTeacher : asPupil)(me);
  early.forEach(hear);
}

start();
