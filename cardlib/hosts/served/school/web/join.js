// The page on which a pupil joins, comes back, or makes way for another.

import { keeper } from "./keeping.js";
import { ask } from "./server.js";

const onward = document.getElementById("onward");
// Their progress is in place before the lesson opens, and in the file before they make way.
const synced = onward && ask("sync").then((me) => me.owner && keeper(me).sync({}));

onward?.addEventListener("click", async (event) => {
  event.preventDefault();
  await synced;
  location.href = onward.href;
});

for (const form of document.forms) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true; // a second tap would be a second pupil
    await synced;
    const reply = await ask("join", onward ? { leave: true } : Object.fromEntries(new FormData(form)));
    if (reply.ok) return location.reload();
    form.querySelector("output").value = reply.refusal ?? form.dataset.lost;
    button.disabled = false;
  });
}
