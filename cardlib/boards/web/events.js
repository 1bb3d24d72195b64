// Turns clicks, keys and typing on a board into what Python is sent.

import { chooseFile, openInLab } from "./files.js";
import { valuesOf } from "./forms.js";
import { press } from "./keys.js";

/** @typedef {import("./state.js").BoardState} BoardState */

/** @param {BoardState} state @param {string} action @param {string} [file] */
export function act(state, action, file) {
  const { view } = state;
  if (action === "fullscreen") return toggleFullscreen(view.board);
  if (action === "pack") return state.tell({ action });
  if (action === "address") return state.send({ action, value: location.href });
  const form = view.find(action)?.closest(".cl-form");
  state.send(form ? { action, values: valuesOf(form) } : { action, value: view.entry()?.value, file });
}

/** @param {BoardState} state @param {HTMLElement} control */
function use(state, control) {
  const { action = "", upload } = control.dataset;
  if (upload) return chooseFile((/** @type {string} */ file) => act(state, action, file));
  if (control.matches(".cl-tile")) {
    state.view.stage.focus({ preventScroll: true });
    state.view.focusWanted = true;
    state.view.board.scrollIntoView();
  }
  act(state, action);
}

/** Python keeps what is typed into a form, whether it is sent or not.
 * @param {BoardState} state @param {Element} field */
export function tellTyped(state, field) {
  const form = field.closest(".cl-form");
  if (form && state.live) state.tell({ typed: form.getAttribute("data-form"), values: valuesOf(form) });
}

/** @param {BoardState} state @param {AbortSignal} signal */
export function bindEvents(state, signal) {
  const { stage, holdFelt } = state.view;
  /** @type {(target: EventTarget, type: string, handler: (event: any) => void) => void} */
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
  const send = (/** @type {string} */ action) => act(state, action);
  let lastClicked = "";

  on(stage, "click", (event) => {
    const control = event.target.closest("[data-action], a[href]");
    // The second half of a double click would land on whatever has been drawn since.
    const repeats = control?.dataset.key && control.dataset.action === lastClicked;
    if (!control || (event.detail > 1 && !repeats)) return;
    lastClicked = control.dataset.action;
    if (control.href) openInLab(event, control);
    else use(state, control);
  });
  on(stage, "input", (event) => tellTyped(state, event.target));
  on(stage, "keydown", (event) => press(event, stage, state.frame.projector, send));
  // A clicker sends its keys to the page, wherever the focus is.
  on(window, "keydown", (event) => {
    const elsewhere = event.target.closest?.("input, textarea, select, .jp-LabShell, .cl-stage");
    if (state.frame.projector && !elsewhere) press(event, stage, true, send);
  });
  on(window, "resize", () => holdFelt());
}

/** Safari before 16.4 has these only with a prefix.
 * @param {any} board @param {any} page */
function toggleFullscreen(board, page = document) {
  const isFull = page.fullscreenElement ?? page.webkitFullscreenElement;
  if (isFull) (page.exitFullscreen ?? page.webkitExitFullscreen).call(page);
  else (board.requestFullscreen ?? board.webkitRequestFullscreen)?.call(board);
}
