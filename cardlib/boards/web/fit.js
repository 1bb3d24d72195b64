// Where a board has one screen to itself (fitted.css), finds the largest cards with which its felt does not scroll.

const SMALLEST = 26;
const COMFORTABLE = 38;
const LARGEST_EM = 5.8;
// A lower or narrower felt starts with its ladder folded.
const ROOMY_EM = 27;

export class Fitter {
  width = 0; // of a card
  layout = ""; // what that width was found for
  isTight = false; // the verdict has given up room for the cards
  hasBeenSeen = false;
  hadAid = false;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {string} selector @returns {HTMLElement | null} */
  part = (selector) => this.stage.querySelector(selector);
  isFitted = () => document.documentElement.dataset.view === "steps" && Boolean(this.part(".cl-fitted"));

  /** A step that is not on show has no size yet. steps.js tells when it has got its room.
   * @param {AbortSignal} signal */
  watch(signal) {
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    observer.observe(this.stage);
    this.stage.addEventListener("toggle", () => this.fit(), { capture: true, signal });
    this.stage.addEventListener("cardlib-room", () => this.fit(), { signal });
    signal.addEventListener("abort", () => observer.disconnect());
    this.fit();
  }

  /** Within one layout the cards only ever shrink, so they do not breathe as the hands empty. */
  fit() {
    const [cloth, main] = [this.part(".cl-cloth"), this.part(".cl-main")];
    if (!this.isFitted() || !main || !cloth?.clientWidth) return;
    const em = Number.parseFloat(getComputedStyle(this.stage).fontSize);
    // A ladder may come later, with a review or the next task.
    const isNewLadder = !this.hadAid && this.part(".cl-ladder");
    this.hadAid = Boolean(this.part(".cl-aid"));
    if (!this.hasBeenSeen || isNewLadder) this.foldAid(Math.min(cloth.clientWidth, cloth.clientHeight) < ROOMY_EM * em);
    const layout = this.layoutOf(main);
    const most = Math.floor(Math.min(LARGEST_EM * em, main.clientWidth / 4.6));
    if (layout !== this.layout) Object.assign(this, { layout, width: most, isTight: false });
    this.shrink(cloth, this.width);
    if (this.width < COMFORTABLE && !this.isTight) {
      this.isTight = true;
      this.shrink(cloth, most);
    }
    // The keyboard must be able to scroll what does not fit.
    for (const box of this.stage.querySelectorAll(".cl-cloth, .cl-notes, .cl-told, .cl-feedback")) {
      if (box.scrollHeight > box.clientHeight + 1) box.setAttribute("tabindex", "0");
    }
  }

  /** @param {HTMLElement} cloth @param {number} most */
  shrink(cloth, most) {
    const fits = (/** @type {number} */ width) => {
      this.stage.style.setProperty("--fit", `${width}px`);
      this.width = width;
      return cloth.scrollHeight <= cloth.clientHeight + 1;
    };
    this.stage.toggleAttribute("data-tight", this.isTight);
    if (!fits(most)) fits(largest(SMALLEST, most, fits));
  }

  /** Notes that cover the table make way for the next trick. */
  uncover() {
    const notes = this.part(".cl-notes");
    if (notes && getComputedStyle(notes).position === "absolute") notes.parentElement?.removeAttribute("open");
  }

  /** @param {boolean} isCramped */
  foldAid(isCramped) {
    if (isCramped) this.part(".cl-aid")?.removeAttribute("open");
    this.hasBeenSeen = true;
    this.stage.dataset.seen = "true";
  }

  /** A table keeps its layout from move to move. Other cards keep theirs until the question changes.
   * @param {HTMLElement} main */
  layoutOf(main) {
    const blocks = [...main.children].map((block) => [block.classList[0], block.matches(".cl-open")]);
    const question = main.matches(".cl-seated")
      ? [".cl-layout", ".cl-outcome"].map((each) => !this.part(each))
      : this.part(".cl-prompt")?.textContent;
    const room = document.documentElement.style.getPropertyValue("--cl-room");
    return [blocks, question, Boolean(this.part(".cl-aid[open]")), main.clientWidth, innerHeight, room].join();
  }
}

/** @param {number} low @param {number} high Too large. @param {(width: number) => boolean} fits */
function largest(low, high, fits) {
  while (high - low > 2) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
