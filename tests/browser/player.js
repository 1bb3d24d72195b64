// Takes many steps on a board without a mouse, whose every click costs several painted frames.
// Each step still needs a button that is enabled and not covered.
async (board, { steps, patience }) => {
  const all = (selector) => [...board.querySelectorAll(selector)];

  function until(what, found) {
    return new Promise((resolve, reject) => {
      const look = () => found() && (watcher.disconnect(), clearTimeout(timer), resolve(found()));
      const watcher = new MutationObserver(look);
      const timer = setTimeout(() => reject(new Error(`No ${what} in: ${board.innerText}`)), patience);
      watcher.observe(board, { attributes: true, childList: true, subtree: true });
      look();
    });
  }
  const settle = () => until("rest", () => board.matches('[data-live][data-waiting="false"]:not([aria-busy])'));

  function isUncovered(button) {
    const { x, y } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + 12, y + 16));
  }

  async function press(action, value) {
    await settle();
    const button = await until(action, () => all(`[data-action="${action}"]:enabled`)[0]);
    if (value) board.querySelector("input").value = value;
    if (button.closest(".cl-more")) button.closest("details").open = true;
    if (!isUncovered(button)) button.scrollIntoView({ block: "center", behavior: "instant" });
    if (!isUncovered(button)) throw new Error(`${action} is covered`);
    const { turn } = board.dataset;
    button.click();
    await until(`reply to ${action}`, () => board.dataset.turn !== turn);
    if (board.textContent.includes("Something went wrong")) throw new Error(`${action} failed`);
  }

  // Without steps, try the offered moves in turn until one is accepted, up to the deal's end.
  for (const [action, value] of steps ?? []) await press(action, value);
  while (!steps && (await settle()) && !all('[data-action="reasons"]').length) {
    const moves = all('[data-action^="move:"]').map((button) => button.dataset.action);
    if (!moves.length) throw new Error(`No move in: ${board.innerText}`);
    for (const move of moves) {
      await press(move);
      if (!all(".cl-feedback.cl-wrong").length) break;
    }
    if (board.textContent.includes("Something went wrong")) throw new Error("A bot failed");
  }
}
