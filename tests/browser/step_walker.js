// Goes through a lesson from its first step to its last, asks each exercise for a hint, and lists what a
// learner would have to scroll to or could not hit.

/** @param {(board: Element) => string[]} faultsOf */
// biome-ignore lint/correctness/noUnusedVariables: test_every_page.py calls it
async function walk(faultsOf) {
  /** @param {string} selector */
  const shown = (selector) =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]).filter((each) => each.checkVisibility());
  const [[main], faults, boards] = [shown("main"), new Set(), new Set()];
  const count = () => shown("#cl-count")[0].textContent;

  async function look() {
    // A board may fit its cards again in the next frames, as when a fold has closed.
    for (let frames = 3 * shown(".cl-board").length; frames > 0; frames--) await new Promise(requestAnimationFrame);
    const found = shown(".cl-board:not(:has(.cl-menus))").flatMap(faultsOf);
    if (shown(".cl-step").length !== 1 || shown(".cl-board").length > 1) found.push("more than one thing");
    // Lists of lessons or topics, forms and the card to print are as long as they are.
    const isLong = shown(".cl-tile, .cl-form, .cl-pocket").length > 0;
    const beyond = main.scrollHeight - main.clientHeight;
    if (beyond > 1 && !isLong) found.push(`scrolls by ${beyond}`);
    if (main.scrollWidth > main.clientWidth) found.push("scrolls sideways");
    for (const button of shown("#cl-bar :is(a, button)")) {
      const { width, height, right, bottom } = button.getBoundingClientRect();
      if (Math.min(width, height) < 40 || right > innerWidth || bottom > innerHeight) found.push(button.id);
    }
    for (const fault of found) faults.add(`${innerWidth}×${innerHeight}, step ${count()}: ${fault}`);
  }

  history.pushState(null, "", "?view=steps&step=1");
  dispatchEvent(new PopStateEvent("popstate"));
  const textFirst = !shown(".cl-board").length;
  for (;;) {
    const [board] = shown(".cl-board");
    const [hint] = shown('.cl-board:has(.cl-number) [data-action="hint"]');
    if (board) boards.add(board);
    if (hint) {
      await new Promise((resolve) => {
        new MutationObserver(resolve).observe(board, { attributeFilter: ["data-turn"] });
        hint.click();
      });
    }
    await look();
    const [next] = shown('[data-step="next"]');
    if (!next) return { faults: [...faults], boards: boards.size, textFirst, end: count() };
    next.click();
  }
}
