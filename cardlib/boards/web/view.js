// Draws a board's frames, and keeps the focus and the verdict where the learner needs them.

import { keepingEdits } from "./forms.js";
import { refocus } from "./keys.js";
import { withMotion } from "./motion.js";
import { redraw } from "./redraw.js";

/** As in frame.py. One without `html` is drawn already.
 * @typedef {{ place: number, turn: number, html?: string, spoken: string, wait: number | null,
 *   projector: boolean, language: string, silent: string, declined: string }} Frame */

export class BoardView {
  focusWanted = false;

  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
    this.stage = /** @type {HTMLElement} */ (board.children[0]);
    this.status = board.children[1];
  }

  /** @param {string} selector @returns {HTMLElement | null} */
  part = (selector) => this.stage.querySelector(selector);
  /** @param {string} action */
  find = (action) => this.part(`[data-action="${CSS.escape(action)}"]`);
  entry = () => /** @type {HTMLInputElement | null} */ (this.part(".cl-entry input"));
  verdict = () => this.part(".cl-feedback:is(.cl-right, .cl-wrong, .cl-hint)");
  /** @param {number} [height] */
  holdFelt = (height) => this.part(".cl-felt")?.style.setProperty("min-height", height ? `${height}px` : "");

  /** @param {Frame} frame @param {boolean} live */
  draw(frame, live) {
    const { board, stage } = this;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const hadFocus = stage.contains(focused) && (focused !== stage || this.focusWanted);
    const action = focused?.dataset.action;
    const placeholder = this.entry()?.placeholder;
    const height = this.part(".cl-felt")?.offsetHeight;
    if (board.lang !== frame.language) board.lang = frame.language;
    board.classList.toggle("cl-projector", frame.projector);
    Object.assign(board.dataset, { turn: frame.turn, waiting: frame.wait !== null });
    withMotion(stage, () => {
      keepingEdits(stage, () => redraw(stage, frame.html));
      // The felt may grow but not shrink, so the page does not jump as the hands empty.
      if (!frame.projector) this.holdFelt(height);
    });
    const entry = this.entry();
    // A number stays beside its feedback, and goes with the question.
    const stale = entry?.placeholder !== placeholder || !this.part(".cl-feedback p")?.textContent;
    if (entry && live && stale) entry.value = "";
    if (hadFocus && !(stage.contains(focused) && focused.matches("input:enabled, .cl-form *"))) {
      this.focusWanted = !refocus(stage, action && this.find(action), frame.wait !== null);
    }
  }

  /** @param {string} action */
  markPressed(action) {
    this.find(action)?.classList.add("cl-pressed");
    this.board.setAttribute("aria-busy", "true");
  }

  /** A form lies below the cards, and on a small screen so does the verdict.
   * @param {Frame} frame @param {string} [action] @param {string | null} [said] The verdict before. */
  markAnswered(frame, action, said) {
    this.status.textContent = frame.spoken;
    this.board.removeAttribute("aria-busy");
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
