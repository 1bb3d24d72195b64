// On the teacher's page: renaming a row, merging two, and giving a file to a row.

import { ask } from "./server.js";

const table = /** @type {HTMLElement} */ (document.getElementById("pupils"));
/** @type {NodeListOf<HTMLFormElement>} */
const forms = document.querySelectorAll("form[id^=edit-]");

/** @param {Element | null} own The row that is no choice. */
function choices(own) {
  /** @type {NodeListOf<HTMLTableRowElement>} */
  const rows = table.querySelectorAll("tr[data-pupil]");
  const others = [...rows].filter((row) => row !== own);
  return [new Option(), ...others.map((row) => new Option(row.cells[0].textContent ?? "", row.dataset.pupil))];
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
function open(form, button) {
  const row = button.closest("tr");
  const title = row?.cells[0].textContent ?? "";
  const [heading, output] = form.querySelectorAll("h3, output");
  const [input, select] = [form.querySelector("input"), form.querySelector("select")];
  form.hidden = false;
  heading.textContent = title;
  output.textContent = "";
  if (input) input.value = title;
  select?.replaceChildren(...choices(row));
  (input ?? select)?.focus();
  form.onreset = () => {
    form.hidden = true;
    for (const named of [heading, select]) named?.replaceChildren();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const fields = input ? { name: input.value } : { into: Number(select?.value) };
    const reply = await ask("teacher/row", { [button.dataset.edit ?? ""]: Number(button.value), ...fields });
    output.textContent = reply.ok ? "" : (reply.refusal ?? form.dataset.lost);
    if (reply.ok) form.reset();
  };
}

table.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  for (const form of forms) {
    form.reset();
    if (form.id === `edit-${target.dataset.edit}`) open(form, target);
  }
});
