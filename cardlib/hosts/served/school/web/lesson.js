// A lesson's page in a class: it passes on what the boards report, as a pupil's or the teacher's.

import { keeper, read, write } from "./keeping.js";
import { address, ask, pause } from "./server.js";

const SYNC_MS = 1500;
const TALLY_MS = 700;
const FOLLOWED = "cardlib.class.followed";
const notebook = decodeURIComponent(location.pathname.split("/voila/render/")[1]);
const element = (name, properties) => Object.assign(document.createElement(name), properties);
const inHeader = (part) => document.getElementById("cl-theme").before(part);

const early = [];
let hear = (report) => early.push(report);
addEventListener("cardlib-report", (event) => hear(event.detail));

// Runs `step` again and again, never twice at once. Calling the result cuts the pause short.
function repeat(step, ms) {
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

function votingPaper(words, choose) {
  const dialog = document.body.appendChild(element("dialog", { id: "cl-vote" }));
  const [paper, footer] = [element("div", { tabIndex: -1 }), element("footer")];
  const status = element("p");
  status.setAttribute("role", "status");
  const back = element("button", { id: "cl-vote-again", textContent: words.vote_again, hidden: true });
  document.body.append(back);
  back.onclick = open;
  footer.append(status, element("button", { textContent: words.hide, onclick: () => dialog.close() }));
  dialog.append(paper, footer);
  paper.onclick = (event) => {
    const option = event.target.closest("[data-option]");
    if (!option) return;
    status.textContent = words.vote_sending;
    choose(Number(option.dataset.option));
  };
  function open() {
    if (!dialog.open) dialog.showModal();
    paper.focus(); // not the first option, which a stray Enter would choose
  }
  return (vote) => {
    back.hidden = !vote;
    if (!vote) return dialog.close();
    if (vote.paper) {
      paper.innerHTML = vote.paper; // drawn by the teacher's projector
      open();
    }
    for (const option of paper.querySelectorAll("[data-option]")) {
      option.setAttribute("aria-pressed", option.dataset.option === String(vote.choice));
    }
    status.textContent = vote.choice === null ? words.vote_choose : words.vote_counted;
  };
}

// Homework asks for a name, which a pupil in a class has already given.
function offerName(name) {
  const field = document.querySelector('[data-action="sign"]')?.closest(".cl-board").querySelector("input");
  if (field && !field.value && field !== document.activeElement) field.value = name;
}

function asPupil(me) {
  const kept = keeper(me);
  const own = `${address("join")}&next=${encodeURIComponent(location.pathname + location.search)}`;
  inHeader(element("a", { id: "cl-me", textContent: me.name, href: own }));
  const note = document.body.appendChild(element("p", { id: "cl-class-note", className: "cl-alert", hidden: true }));
  const lesson = notebook.replace(/^.*\/|\.ipynb$/g, "");
  let paper = null; // the id of the vote on show
  let choice = null; // until the server has it
  const showVote = votingPaper(me.words, (option) => {
    choice = [paper, option];
    hurry();
  });

  async function step() {
    if (document.hidden && !kept.unsent()) return;
    offerName(me.name);
    const vote = choice;
    const reply = await kept.sync({ lesson, paper, vote });
    if (reply.status === 401) return location.reload();
    const unsent = reply.refusal ?? (kept.unsent() ? me.words.unsent : "");
    note.textContent = reply.ok ? Object.values(reply.refused).join(" ") : unsent;
    note.hidden = !note.textContent;
    if (!reply.ok) return;
    if (choice !== vote) return; // a newer tap is on its way
    choice = null;
    paper = reply.vote?.id ?? null;
    showVote(reply.vote);
    if (reply.go && reply.go.id !== read(FOLLOWED) && write(FOLLOWED, reply.go.id)) location.href = reply.go.address;
  }

  const hurry = repeat(step, SYNC_MS);
  document.addEventListener("visibilitychange", hurry);
  return ({ answer }) => {
    if (!answer) return;
    kept.add(answer);
    hurry();
  };
}

function asTeacher({ words }) {
  let query = location.search;
  let poll = null; // the report of the one on show
  let opened = null; // the vote that the server holds open
  const button = element("button", { id: "cl-me", type: "button", textContent: words.send_here });
  button.onclick = async () => {
    const reply = await ask("teacher/order", { notebook, query });
    if (reply.status) button.textContent = reply.refusal ?? words.sent;
    await pause(2 * SYNC_MS);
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

async function start() {
  let me;
  while (!(me = await ask("sync")).ok) {
    if (me.status === 401) return location.reload();
    await pause(SYNC_MS);
  }
  hear = (me.teacher ? asTeacher : asPupil)(me);
  early.forEach(hear);
}

start();
