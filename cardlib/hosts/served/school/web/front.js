// A lesson's page in the teacher's browser: it holds the board's vote, and sends everyone here.

import { element, inHeader, notebook, repeat } from "./page.js";
import { ask, pause } from "./server.js";

const TALLY_MS = 700;
const SAID_MS = 3000;

export function asTeacher({ words }) {
  let query = location.search;
  let poll = null; // the report of the one on show
  let opened = null; // the vote that the server holds open
  const button = element("button", { id: "cl-me", type: "button", textContent: words.send_here });
  button.onclick = async () => {
    const reply = await ask("teacher/order", { notebook, query });
    if (reply.status) button.textContent = reply.refusal ?? words.sent;
    await pause(SAID_MS);
    button.textContent = words.send_here;
  };
  inHeader(button);
  const close = (keepalive) => ask("teacher/order", { ...opened, papers: {}, open: false }, keepalive);

  async function step() {
    if (opened && opened.id !== poll?.vote.id && (await close()).ok) opened = null;
    if (!poll) return;
    const { vote, link } = poll;
    const { ok, tally } = await ask("teacher/order", vote.open ? vote : { ...vote, papers: {} });
    if (!ok) return;
    opened = vote.open ? vote : null;
    link.send({ vote: vote.id, open: vote.open, tally });
  }

  const hurry = repeat(step, TALLY_MS);
  addEventListener("pagehide", () => opened && close(true));
  return (report) => {
    if (!("vote" in report)) return;
    poll = report.vote && report;
    query = report.query ?? query;
    hurry();
  };
}
