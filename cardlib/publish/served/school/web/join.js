// The page on which a pupil joins, comes back, or makes way for another.

import { keeper, nameKey } from "./keeping.js";
import { ask } from "./server.js";
import { keyOf, learners, read, write } from "./storage.js";

const onward = /** @type {HTMLAnchorElement | null} */ (document.getElementById("onward"));
// Their progress is in place before the lesson opens, and in the file before they make way.
let synced = onward && ask("sync").then((pupil) => pupil.owner && greet(pupil));

/**
 * Shows the form's refusal, or else returns true.
 * @param {HTMLFormElement} form
 * @param {() => Promise<{ ok: boolean, refusal?: string }>} send
 */
async function submit(form, send) {
  const [button, output] = [form.querySelector("button"), form.querySelector("output")];
  if (!button || !output) return false;
  button.disabled = true; // a second tap would be a second pupil
  await synced;
  const reply = await send();
  output.value = reply.ok ? "" : (reply.refusal ?? form.dataset.lost ?? "");
  button.disabled = reply.ok;
  return reply.ok;
}

/**
 * Progress that belongs to nobody in this class is taken over only if the pupil says so.
 * @param {import("./keeping.js").Pupil} pupil
 */
function greet(pupil) {
  const kept = keeper(pupil);
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("found"));
  const inClass = [pupil.owner, ...JSON.parse(template.dataset.learners ?? "[]")];
  for (const [learner, found] of Object.entries(learners())) {
    const entries = Object.keys(found).filter((key) => !/^(erased\/|pack$|place$)/.test(key));
    if (inClass.includes(learner) || !entries.length) continue;
    const offer = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
    const [name, count] = offer.querySelectorAll("b");
    name.textContent = read(nameKey(learner)) ?? name.textContent;
    count.textContent = String(entries.filter((key) => key.startsWith("stars/")).length);
    const form = /** @type {HTMLFormElement} */ (offer.querySelector("form"));
    form.onsubmit = (event) => {
      event.preventDefault();
      synced = submit(form, () => ask("sync", { owner: pupil.owner, found })).then((taken) => {
        if (!taken) return;
        for (const key in found) write(keyOf(learner, key), null);
        write(nameKey(learner), null);
        form.textContent = form.dataset.done ?? "";
        return kept.sync({});
      });
    };
    template.before(offer);
  }
  return kept.sync({});
}

onward?.addEventListener("click", async (event) => {
  event.preventDefault();
  await synced;
  location.href = onward.href;
});

for (const form of document.forms) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = onward ? { leave: true } : Object.fromEntries(new FormData(form));
    if (await submit(form, () => ask("join", fields))) location.reload();
  });
}
document.querySelector(".narrow")?.removeAttribute("hidden");
