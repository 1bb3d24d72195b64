// For on_screen.py.

const FINGER = 40;
const FANNED = 28;

/** The part of the window in which an element can show, given the boxes around it that clip.
 * @param {Element} element */
function windowOn(element) {
  const seen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isLoose = getComputedStyle(element).position === "absolute";
  const first = isLoose ? /** @type {HTMLElement} */ (element).offsetParent : element.parentElement;
  for (let box = first; box && box !== document.body; box = box.parentElement) {
    const { overflow, display } = getComputedStyle(box);
    if (overflow === "visible" || display === "contents") continue;
    const { left, top, right, bottom } = box.getBoundingClientRect();
    seen.left = Math.max(seen.left, left);
    seen.top = Math.max(seen.top, top);
    seen.right = Math.min(seen.right, right);
    seen.bottom = Math.min(seen.bottom, bottom);
  }
  return seen;
}

/** @param {Element} element @param {number} [height] Only so much of its top counts. */
function isInSight(element, height = Infinity) {
  const box = element.getBoundingClientRect();
  const seen = windowOn(element);
  const bottom = Math.min(box.bottom, box.top + height);
  const across = box.left >= seen.left - 1 && box.right <= seen.right + 1;
  return box.width > 0 && across && box.top >= seen.top - 1 && bottom <= seen.bottom + 1;
}

/** Whether something else lies on its corner, where a card has its rank and suit.
 * @param {Element} element */
function isCovered(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const isCard = element.matches(".cl-card");
  const [x, y] = isCard ? [Math.min(width / 3, 14), Math.min(height / 4, 24)] : [width / 2, height / 2];
  const hit = document.elementFromPoint(left + x, top + y);
  return !element.contains(hit) && !(isCard && hit?.closest(".cl-fan")?.contains(element));
}

/** @param {Element} control */
function isTooSmall(control) {
  const { width, height } = control.getBoundingClientRect();
  return width < (control.matches(".cl-fan .cl-card") ? FANNED : FINGER) - 0.5 || height < FINGER - 0.5;
}

/** A tag beside its card would seem to belong to the next one.
 * @param {Element} tag */
function isAstray(tag) {
  const [box, card] = [tag, /** @type {Element} */ (tag.parentElement)].map((each) => each.getBoundingClientRect());
  const middle = box.left + box.width / 2;
  return box.top < card.top || box.bottom > card.bottom || middle < card.left || middle > card.right;
}

/** @param {Element} board */
// biome-ignore lint/correctness/noUnusedVariables: on_screen.py calls it
function faultsOf(board) {
  const all = (/** @type {string} */ selector) => [...board.querySelectorAll(selector)];
  const name = (/** @type {Element} */ each) => each.getAttribute("aria-label") ?? each.textContent?.slice(0, 40);
  // Tiles and forms are lists, which may scroll. What is in a closed fold is not on show.
  const listed = ".cl-tile, .cl-form *, .cl-below *, .cl-scores *, details:not([open]) > :not(summary) *";
  const controls = all("button, input, summary").filter((each) => each.clientWidth && !each.matches(listed));
  const tapped = controls.filter((each) => !each.matches("[data-read]"));
  const plates = all(".cl-plate").filter((each) => each.clientWidth);
  const wanted = [...tapped, ...plates, ...all("[data-card], .cl-prompt, .cl-outcome")];
  const verdicts = all(".cl-feedback p").filter((each) => each.textContent);
  const twoLines = (/** @type {Element} */ each) => 2 * Number.parseFloat(getComputedStyle(each).lineHeight);
  return [
    ...wanted.filter((each) => !isInSight(each)).map((each) => `out of sight: ${name(each)}`),
    ...wanted.filter((each) => isInSight(each) && isCovered(each)).map((each) => `covered: ${name(each)}`),
    ...verdicts.filter((each) => !isInSight(each, twoLines(each))).map((each) => `verdict hidden: ${name(each)}`),
    ...all(".cl-main .cl-grid")
      .filter((each) => each.scrollWidth > each.clientWidth + 1)
      .map((each) => `cut off: ${name(each)}`),
    ...all(".cl-trick .cl-caption")
      .filter(isAstray)
      .map((each) => `beside its card: ${name(each)}`),
    ...tapped.filter(isTooSmall).map((each) => `too small: ${name(each)}`),
  ];
}
