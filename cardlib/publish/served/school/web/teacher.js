// The teacher's page: it keeps itself up to date, gives orders, and sends the files that are dropped.

import { ask, pause } from "./server.js";

const LIVE_MS = 600;
const MOST_BYTES = 20_000_000;
const ZIP_MS = 180_000;
const byId = (id) => document.getElementById(id);
const lost = byId("lost");
const shown = {};
let pressing = false; // a button that is redrawn under the finger would lose its click

async function update() {
  const { ok, status, refusal, ...parts } = await ask("teacher/live");
  lost.hidden = ok;
  for (const [id, html] of Object.entries(pressing ? {} : parts)) {
    if (shown[id] !== html) byId(id).innerHTML = shown[id] = html;
  }
}

async function order(form, content) {
  const reply = await ask("teacher/order", content);
  form.querySelector("output").value = reply.ok ? (form.dataset.done ?? "") : (reply.refusal ?? lost.textContent);
  return reply;
}

function onSubmit(id, submit) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target, new FormData(event.target));
  });
}

let assigned;
onSubmit("send", (form, fields) => order(form, Object.fromEntries(fields)));
onSubmit("assigned", (form) => order(form, { notebook: assigned.notebook ?? "", query: `task=${assigned.task}` }));
onSubmit("assign", async (form, fields) => {
  const more = fields.get("task") === "lessons" ? fields.getAll("lesson") : [fields.get("round")];
  assigned = await order(form, { task: [fields.get("task"), ...more].join(" "), site: fields.get("site") });
  byId("assigned").hidden = !assigned.ok;
  byId("assigned").querySelector(".link").textContent = assigned.link || assigned.task;
  byId("no-site").hidden = Boolean(assigned.link);
  byId("assigned").querySelector("output").value = "";
});

function showChoices() {
  const lessons = byId("assign").task.value === "lessons";
  byId("assign").querySelector("fieldset").hidden = !lessons;
  byId("round").hidden = lessons;
}

// One at a time, so that a bad file spoils no other. One byte past the limit is enough to refuse it.
async function handIn(files) {
  const list = byId("files");
  list.replaceChildren();
  for (const file of files.filter((each) => !each.name.startsWith("."))) {
    const bytes = await file.slice(0, MOST_BYTES + 1).arrayBuffer().catch(() => null);
    const reply = bytes ? await ask("teacher/file", new Blob([bytes]), false, ZIP_MS) : { refusal: list.dataset.unreadable };
    for (const { name, said, refusal } of reply.files ?? [{ ...reply, name: file.name }]) {
      const outcome = said ?? `${list.dataset.skipped} ${refusal ?? lost.textContent}`;
      const item = Object.assign(document.createElement("li"), { textContent: `${name}: ${outcome}` });
      item.classList.toggle("poor", !said);
      list[said ? "append" : "prepend"](item);
    }
  }
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const each of batch) files.push(...(await filesIn(each)));
  }
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) return;
  event.preventDefault();
  const found = items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
  byId("drop").scrollIntoView();
  handIn((await Promise.all(found)).flat());
});
byId("drop").addEventListener("change", async ({ target }) => {
  await handIn([...target.files]);
  target.value = "";
});
byId("assign").addEventListener("change", showChoices);
byId("assign").addEventListener("input", () => (byId("assigned").hidden = true)); // it names the earlier choice
byId("print").addEventListener("click", () => print());
byId("closed").addEventListener("change", async ({ target }) => {
  if (!(await ask("teacher/order", { closed: target.checked })).ok) target.checked = !target.checked;
});
addEventListener("click", ({ target }) => {
  const { erase, question } = target.dataset;
  if (!(erase && confirm(question))) return;
  ask("teacher/order", { erase: Number(erase) || erase });
  byId("files").replaceChildren(); // it has names in it
});
addEventListener("pointerdown", () => (pressing = true));
for (const type of ["pointerup", "pointercancel", "pointermove", "change"]) {
  addEventListener(type, (event) => (pressing = Boolean(event.buttons)));
}

showChoices();
for (;;) {
  await pause(LIVE_MS);
  if (!document.hidden) await update();
}
