// The position in words, for a screen reader. It only reads out what the board shows.

const PARTS = ".cl-context, .cl-outcome, .cl-plate, .cl-centre > .cl-chips, .cl-main [aria-label], .cl-prompt";

/** @param {Node} part @returns {string} */
function wordsOf(part) {
  if (!(part instanceof Element)) return part.textContent ?? "";
  return part.getAttribute("aria-label") ?? [...part.childNodes].map(wordsOf).filter(Boolean).join(", ");
}

/** The contract, each seat, the trick and the hand; and last, what is to be done.
 * @param {Element} stage */
export function position(stage) {
  const [prompt, ...table] = [...stage.querySelectorAll(PARTS)].filter((part) => !part.matches(".cl-hidden"));
  return [...table, prompt].map((part) => wordsOf(part).replace(/\.?$/, ".")).join(" ");
}
