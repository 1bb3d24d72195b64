// The settings of a board. Python says what each field holds, in `data-value`.

/** @typedef {HTMLInputElement} Field Or a list or a text area, which are read alike. */

/** @param {Element} within */
const fieldsIn = (within) => /** @type {Field[]} */ ([...within.querySelectorAll("[data-value]")]);

/** @param {Field} field */
export function read(field) {
  if (field.type !== "checkbox") return field.value;
  return field.checked ? "True" : "False";
}

/** @param {Element} form */
export const valuesOf = (form) => Object.fromEntries(fieldsIn(form).map((field) => [field.name, read(field)]));

/** @param {Element} within */
export const editedFields = (within) => fieldsIn(within).filter((field) => read(field) !== field.dataset.value);

/** What the learner has changed, or is typing in, outlasts the redraw.
 * @param {Element} stage @param {() => void} redraw */
export function keepingEdits(stage, redraw) {
  const kept = [...editedFields(stage), ...fieldsIn(stage).filter((field) => field === document.activeElement)];
  const edits = new Map(kept.map((field) => [field, read(field)]));
  redraw();
  for (const field of fieldsIn(stage)) {
    const value = edits.get(field) ?? field.dataset.value ?? "";
    if (field.type === "checkbox") field.checked = value === "True";
    else if (field.value !== value) field.value = value;
  }
}
