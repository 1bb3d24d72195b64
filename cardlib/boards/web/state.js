// Whose word it is between a board and its Python: the frame on show, and the clicks that await an answer.

const RESEND_MS = 4000;
const SILENCE_MS = 20_000;

/**
 * @typedef {import("./view.js").Frame} Frame
 * @typedef {{ action: string, value?: string, values?: Record<string, string>, file?: string }} Click
 */

export class BoardState {
  live = false; // Python has the learner's progress, so the board shows what it should
  /** @type {(Click & { turn: number }) | null} The message whose reply is awaited. */
  asked = null;
  /** @type {Click[]} Made before the board was live, or while a reply was on its way. */
  queue = [];
  pause = 0;
  resending = 0;

  /** @param {Frame} frame @param {import("./view.js").BoardView} view @param {(message: object) => void} tell */
  constructor(frame, view, tell) {
    this.frame = frame;
    this.view = view;
    this.tell = tell;
  }

  /** @param {Click} click */
  send(click) {
    this.view.markPressed(click.action);
    if (this.live && !this.asked) return this.ask(click);
    // Tapping again because nothing happens is not a second answer. A counting key is.
    const impatient = [this.asked, ...this.queue].some((other) => other?.action === click.action);
    if (!impatient || (this.live && this.view.find(click.action)?.dataset.key)) this.queue.push(click);
  }

  /** Python takes a turn number only once, so a message that may be lost can be sent again.
   * @param {Click} click */
  ask(click) {
    const since = Date.now();
    const message = { ...click, turn: this.frame.turn };
    this.asked = message;
    this.tell(message);
    this.resending = window.setInterval(() => {
      this.tell(message);
      if (Date.now() - since >= SILENCE_MS) this.view.notice(this.frame.silent);
    }, RESEND_MS);
  }

  /** Starts the pause that the frame asks for, and sends the clicks that it still offers. */
  carryOn() {
    const { wait } = this.frame;
    clearTimeout(this.pause);
    // Long enough for a progress bar to be drawn before the kernel is busy again.
    if (wait !== null) this.pause = window.setTimeout(() => this.send({ action: "tick" }), Math.max(wait, 20));
    for (const click of this.queue.splice(0)) {
      if (this.view.find(click.action)) this.send(click);
    }
  }

  skipPause() {
    if (!this.live || this.asked || !this.frame.wait) return;
    clearTimeout(this.pause);
    this.send({ action: "tick" });
  }

  /** @param {Frame} next */
  show(next) {
    const moved = next.turn !== this.frame.turn;
    if (next.turn < this.frame.turn || (!moved && next.html === this.frame.html)) return;
    const said = this.view.verdict()?.textContent;
    this.frame = next;
    this.view.draw(next, this.live);
    if (!moved) return;
    this.view.markAnswered(next, this.asked?.action, said);
    this.asked = null;
    clearInterval(this.resending);
    if (this.live) return this.carryOn();
    // The learner's own game has replaced the picture that they clicked on. A form means the same as before.
    if (this.queue.some((click) => !click.values)) this.view.notice(next.declined);
    this.queue = this.queue.filter((click) => click.values);
  }

  stop() {
    clearTimeout(this.pause);
    clearInterval(this.resending);
  }
}
