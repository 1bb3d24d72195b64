// Turns clicks, keys and typing on a board into what Python is sent.

import { chooseFile, copyText, openInLab } from "./files.js";
import { read, valuesOf } from "./forms.js";
import { press } from "./keys.js";
import { position } from "./position.js";

/** @typedef {import("./state.js").BoardState} BoardState */

/** @param {BoardState} state @param {string} action @param {string} [file] */
export function act(state, action, file) {
  const { view } = state;
  if (action === "fullscreen") return toggleFullscreen(view.board);
  if (action === "pack" || action.startsWith("pace:")) return state.tell({ action });
  if (action === "address" || action === "link") return state.send({ action, value: location.href });
  const form = view.part(`[data-form="${CSS.escape(action)}"]`);
  state.send(form ? { action, values: valuesOf(form) } : { action, value: view.entry()?.value, file });
}

/** @param {BoardState} state @param {HTMLElement} control */
function use(state, control) {
  const { action = "", upload } = control.dataset;
  if (upload) return chooseFile((/** @type {string} */ file) => act(state, action, file));
  const { view } = state;
  if (control.matches(".cl-tile")) {
    view.focusBoard();
    view.board.scrollIntoView();
  }
  if (view.menu().open && !action.startsWith("pace:")) {
    view.menu().open = false;
    view.focusBoard();
  }
  act(state, action);
}

/** A card that is played at once, not one that is marked or put in order.
 * @param {HTMLElement} control */
function isFinal(control) {
  const isPlayed = control.matches('.cl-fan .cl-card:is([data-action^="move:"], [data-action^="choose:"])');
  const isOrdered = control.closest(".cl-main")?.querySelector(":scope > .cl-spread-row .cl-slot");
  return isPlayed && !isOrdered && !control.hasAttribute("aria-pressed");
}

/** Returns the handler for the clicks on a board.
 * @param {BoardState} state @param {() => boolean} byFinger */
function clicks(state, byFinger) {
  const { view } = state;
  /** @type {string | undefined} */
  let last;
  return (/** @type {MouseEvent} */ event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const control = /** @type {HTMLElement | null} */ (target.closest("[data-action], a[href]"));
    const isLifted = control?.matches(".cl-lifted");
    const action = control ? control.dataset.action : "tick";
    // The second half of a double click would land on whatever has been drawn since.
    const repeats = action === last && (!control || control.dataset.key);
    if (event.detail > 1 && !repeats && !isLifted && !(control && byFinger() && isFinal(control))) return;
    last = action;
    view.lift(null);
    if (!target.closest(".cl-drawer") && !control) view.menu().open = false;
    if (target.matches("[data-copy]")) copyText(target);
    else if (target.matches("[data-read]")) view.say(position(view.stage));
    else if (!control) return target.closest(".cl-felt") && !target.closest("details") && state.skipPause();
    else if (control.matches("a")) openInLab(event, control);
    else if (event.detail && byFinger() && !isLifted && isFinal(control)) view.lift(control, state.frame.again);
    else use(state, control);
  };
}

/** @param {BoardState} state @param {KeyboardEvent} event */
function keyPressed(state, event) {
  const { view } = state;
  if (event.key === "Escape" && view.menu().open) {
    view.menu().open = false;
    view.part(".cl-more > summary")?.focus();
  } else if (event.target === view.stage && state.frame.wait && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    state.skipPause();
  } else {
    press(event, view.stage, state.frame.projector, (/** @type {string} */ action) => act(state, action));
  }
}

/** Python keeps what is typed into a form, whether it is sent or not.
 * @param {BoardState} state @param {Element} field */
export function tellTyped(state, field) {
  const form = field.closest(".cl-form");
  if (form && state.live) state.tell({ typed: form.getAttribute("data-form"), values: valuesOf(form) });
}

/** A dashboard's control says by which event it counts as changed.
 * @param {BoardState} state @param {import("./forms.js").Field} field @param {string} [event] */
export function tellControl(state, field, event = field.dataset.on) {
  if (event && event === field.dataset.on && state.live) state.tell({ control: field.name, value: read(field) });
}

/** @param {BoardState} state @param {AbortSignal} signal */
export function bindEvents(state, signal) {
  const { stage, holdFelt } = state.view;
  /** @type {(target: EventTarget, type: string, handler: (event: any) => void) => void} */
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
  const send = (/** @type {string} */ action) => act(state, action);
  let pointer = "";

  on(stage, "pointerdown", (event) => {
    pointer = event.pointerType; // Safari calls every click a mouse's
  });
  on(
    stage,
    "click",
    clicks(state, () => pointer === "touch"),
  );
  on(stage, "input", (event) => tellTyped(state, event.target));
  for (const type of ["input", "change"]) on(stage, type, (event) => tellControl(state, event.target, type));
  on(stage, "keydown", (event) => keyPressed(state, event));
  // A clicker sends its keys to the page, wherever the focus is.
  on(window, "keydown", (event) => {
    const elsewhere = event.target.closest?.("input, textarea, select, .jp-LabShell, .cl-stage");
    if (state.frame.projector && !elsewhere) press(event, stage, true, send);
  });
  on(window, "resize", () => holdFelt());
  state.view.fitter.watch(signal);
}

/** Safari before 16.4 has these only with a prefix.
 * @param {any} board @param {any} page */
function toggleFullscreen(board, page = document) {
  const isFull = page.fullscreenElement ?? page.webkitFullscreenElement;
  if (isFull) (page.exitFullscreen ?? page.webkitExitFullscreen).call(page);
  else (board.requestFullscreen ?? board.webkitRequestFullscreen)?.call(board);
}
