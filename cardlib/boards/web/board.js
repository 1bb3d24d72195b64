// Joins a board's state, view and events to a host's link with Python.

import { act, bindEvents, tellControl, tellTyped } from "./events.js";
import { printPage, saveFile } from "./files.js";
import { editedFields } from "./forms.js";
import { BoardState } from "./state.js";
import { connectStore, WRITTEN } from "./store.js";
import { BoardView } from "./view.js";

/** `listen` returns how to stop. If Python does not have the board yet, `made` tells when it does.
 * @typedef {{ send: (message: object) => void, listen: (receive: (reply: any) => void) => () => void,
 *   made?: Promise<unknown> }} Link */

// An empty board, as `first_picture` in frame.py writes a full one.
export function emptyBoard() {
  const board = Object.assign(document.createElement("div"), { className: "cl-board" });
  board.innerHTML = '<div class="cl-stage" tabindex="-1"></div><div class="cl-unseen" role="status"></div>';
  return board;
}

/** @param {any} reply @param {BoardState} state @param {ReturnType<typeof connectStore>} store @param {Link} link */
function receive(reply, state, store, link) {
  if (reply.store) store.write(reply.store, reply.learner);
  if (reply.become) store.become(reply.become);
  if (reply.report) dispatchEvent(new CustomEvent("cardlib-report", { detail: { ...reply.report, link } }));
  // Of two views of one board, only the one that was clicked has asked.
  if (reply.download && state.asked) saveFile(reply.download);
  if (reply.print && state.asked) printPage(reply.print);
  if (reply.frame) state.show(reply.frame);
  if (reply.loaded) store.confirm();
  if (reply.reconnected && state.live) link.send(state.asked ?? { missed: true });
}

/** @param {BoardState} state */
function goLive(state) {
  const { frame, view } = state;
  state.live = true;
  view.board.dataset.live = "true";
  for (const field of editedFields(view.stage)) {
    tellTyped(state, field);
    tellControl(state, field);
  }
  if ((frame.projector && !frame.turn) || view.find("address")) act(state, "address");
  state.carryOn();
  if (location.hash === `#board-${frame.place}`) view.board.scrollIntoView({ block: "center" });
}

/** Brings a board to life, and returns how to end it.
 * @param {HTMLElement} board @param {string} pageId @param {import("./view.js").Frame} frame @param {Link} link */
export function mount(board, pageId, frame, link) {
  const store = connectStore(pageId, link.send);
  const view = new BoardView(board);
  const state = new BoardState(frame, view, (message) => {
    store.sync();
    link.send(message);
  });
  const life = new AbortController();
  const { signal } = life;
  for (const stop of [() => state.stop(), store.stop]) signal.addEventListener("abort", stop);
  bindEvents(state, signal);
  for (const type of ["focus", "cardlib-restored"]) addEventListener(type, store.sync, { signal });
  addEventListener(WRITTEN, () => view.part(".cl-menus") && store.sync(), { signal });
  board.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would read keys as notebook commands

  if (frame.html) view.draw(frame, false);
  const stopListening = link.listen((reply) => {
    if (signal.aborted) return;
    if (!reply.gone) return receive(reply, state, store, link);
    life.abort();
    view.retire(state.frame.silent);
  });
  Promise.all([store.loaded, link.made]).then(() => {
    if (signal.aborted) return;
    store.sync();
    goLive(state);
  });
  return () => {
    life.abort();
    stopListening();
  };
}
