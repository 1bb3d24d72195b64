// Draws a board's frames, and keeps the focus and the verdict where the learner needs them.

import { Fitter } from "./fit.js";
import { keepingEdits } from "./forms.js";
import { refocus } from "./keys.js";
import { withMotion } from "./motion.js";
import { redraw } from "./redraw.js";

/** As in frame.py. One without `html` is drawn already.
 * @typedef {{ place: number, turn: number, html?: string, spoken: string, wait: number | null,
 *   projector: boolean, language: string, silent: string, declined: string, again: string }} Frame */

export class BoardView {
  focusWanted = false;
  /** @type {boolean | undefined} As the learner has left it, for when it comes back. */
  ladderIsOpen;
  askedForNotes = false;

  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
    this.stage = /** @type {HTMLElement} */ (board.children[0]);
    this.status = board.children[1];
    this.fitter = new Fitter(this.stage);
  }

  /** @param {string} selector @returns {HTMLElement | null} */
  part = (selector) => this.stage.querySelector(selector);
  /** @param {string} action */
  find = (action) => this.part(`[data-action="${CSS.escape(action)}"]`);
  entry = () => /** @type {HTMLInputElement | null} */ (this.part(".cl-entry input"));
  verdict = () => this.part(".cl-feedback:is(.cl-right, .cl-wrong, .cl-hint)");
  menu = () => /** @type {HTMLDetailsElement} */ (this.part(".cl-more"));
  /** @param {number} [height] */
  holdFelt = (height) => this.stage.style.setProperty("--held", height ? `${height}px` : "");

  /** @param {Frame} frame @param {boolean} live */
  draw(frame, live) {
    const { board, stage } = this;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const hadFocus = stage.contains(focused) && (focused !== stage || this.focusWanted);
    const action = focused?.dataset.action;
    const placeholder = this.entry()?.placeholder;
    const height = this.part(".cl-felt")?.offsetHeight;
    const hadNotes = this.part(".cl-notes");
    const wasOpen = this.part(".cl-ladder")?.hasAttribute("open");
    this.ladderIsOpen = wasOpen ?? this.ladderIsOpen;
    if (board.lang !== frame.language) board.lang = frame.language;
    board.classList.toggle("cl-projector", frame.projector);
    Object.assign(board.dataset, { turn: frame.turn, waiting: frame.wait !== null });
    withMotion(stage, () => {
      keepingEdits(stage, () => redraw(stage, frame.html));
      // The felt may grow but not shrink, so the page does not jump as the hands empty.
      this.holdFelt(frame.projector || this.fitter.isFitted() ? 0 : height);
      if (this.ladderIsOpen === false) this.part(".cl-ladder")?.removeAttribute("open");
      // Notes that come with a new task must not hide its trick.
      if (!hadNotes && !this.askedForNotes) this.fitter.uncover();
      this.fitter.fit();
    });
    const entry = this.entry();
    // A number stays beside its feedback, and goes with the question.
    const stale = entry?.placeholder !== placeholder || !this.part(".cl-feedback p")?.textContent;
    if (entry && live && stale) entry.value = "";
    if (hadFocus && !(stage.contains(focused) && focused.matches("input:enabled, .cl-form *, [data-on]"))) {
      this.focusWanted = !refocus(stage, action && this.find(action), frame.wait !== null);
    }
  }

  /** @param {string} action */
  markPressed(action) {
    this.find(action)?.classList.add("cl-pressed");
    this.askedForNotes = action === "counting";
    if (action.startsWith("move:")) this.fitter.uncover();
    this.board.setAttribute("aria-busy", "true");
  }

  /** A form lies below the cards, and on a small screen so does the verdict.
   * @param {Frame} frame @param {string} [action] @param {string | null} [said] The verdict before. */
  markAnswered(frame, action, said) {
    this.status.textContent = frame.spoken;
    this.board.removeAttribute("aria-busy");
    for (const box of this.stage.querySelectorAll(".cl-told, .cl-feedback")) box.scrollTop = 0;
    if (this.fitter.isFitted() && !action?.startsWith("set_up")) return;
    const verdict = this.verdict();
    const screen = this.part(".cl-screen") ?? this.board;
    const { top, bottom } = screen.getBoundingClientRect();
    if (action?.startsWith("set_up")) {
      screen.scrollIntoView({ block: bottom - top > innerHeight ? "start" : "nearest" });
      if (frame.projector && !verdict) this.stage.focus({ preventScroll: true }); // for the arrow keys
    } else if (!action || bottom < 0 || top > innerHeight || (action === "tick" && verdict?.textContent === said)) {
      return;
    }
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    verdict?.scrollIntoView({ block: "nearest", behavior: still ? "auto" : "smooth" });
  }

  /** The first tap of a finger only lifts a card.
   * @param {HTMLElement | null} card @param {string} [how] To play it. */
  lift(card, how = "") {
    this.part("[data-again]")?.removeAttribute("data-again");
    this.part(".cl-lifted")?.classList.remove("cl-lifted");
    if (!card) return;
    card.classList.add("cl-lifted");
    card.parentElement?.setAttribute("data-again", how);
    this.status.textContent = how;
  }

  /** The status is emptied first, since a screen reader only hears of a change.
   * @param {string} text */
  say(text) {
    this.status.textContent = "";
    setTimeout(() => this.status.replaceChildren(text), 50);
  }

  /** Leaves the focus on the board, to be moved on when there is something to do. */
  focusBoard() {
    this.stage.focus({ preventScroll: true });
    this.focusWanted = true;
  }

  /** @param {string} text */
  notice(text) {
    if (this.stage.lastElementChild?.textContent === text) return;
    this.stage.append(Object.assign(document.createElement("p"), { className: "cl-notice", textContent: text }));
    this.status.textContent = text;
  }

  /** Its Python has ended, so it must not look as if it could be played.
   * @param {string} why */
  retire(why) {
    this.board.removeAttribute("aria-busy");
    delete this.board.dataset.live;
    this.notice(why);
    const parts = /** @type {HTMLElement[]} */ ([...this.stage.children]);
    this.stage.prepend(...parts.splice(-1));
    for (const part of parts) Object.assign(part, { inert: true }).style.opacity = "0.4";
  }
}
