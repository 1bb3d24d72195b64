// Shows a lesson one step at a time. It is no module, since it must act before the page is first painted.
(() => {
  const root = document.documentElement;
  if (!("usualView" in root.dataset)) return;
  const VIEW = "cardlib.view";
  const BEGUN = "cardlib.begun";
  // The height in rem that a board needs beside its text: upright, and sideways.
  const LEAST_ROOM = { plain: [24.5, 16], crowded: [29, 18] };
  // What shows that a board without stars has something to do, or its own way onward.
  const UNDER_WAY = `.cl-primary[data-action], [data-action^="move:"], [data-action^="choose:"], [data-action="close"],
    [data-action="hand_in"], [data-waiting="true"], .cl-scores, .cl-large .cl-chosen`;
  /** @type {Record<string, number>} */
  const KEYS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
  const steps = /** @type {HTMLCollectionOf<HTMLElement>} */ (document.getElementsByClassName("cl-step"));
  /** @type {HTMLElement | undefined} */
  let current;
  let reading = false; // text and board do not fit together, and it is the text's turn
  let wasSolved = false;

  /** @param {string} selector @param {ParentNode} within */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** A part of the page's frame. @param {string} name */
  const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`cl-${name}`));
  /** @param {string} selector */
  const inStep = (selector) => current && all(selector, current)[0];
  /** @param {Element | null | undefined} step */
  const numberOf = (step) => [...steps].indexOf(/** @type {HTMLElement} */ (step)) + 1;
  /** @param {string} name */
  const asked = (name) => new URLSearchParams(location.search).get(name);
  const inSteps = () => root.dataset.view === "steps";

  /** @param {string} key @param {Record<string, unknown>} values */
  const word = (key, values = {}) =>
    JSON.parse(part("bar").dataset.words ?? "")[key].replace(/{(\w+)}/g, (_ = "", name = "") => values[name]);

  /** Reads, or first writes. Blocked storage only means that nothing is remembered.
   * @param {string} key @param {string} [value] */
  function stored(key, value) {
    try {
      if (value) localStorage.setItem(key, value);
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /** @param {Record<string, unknown>} fields */
  function addressWith(fields) {
    const address = Object.assign(new URL(location.href), { hash: "" });
    for (const [name, value] of Object.entries(fields)) address.searchParams.set(name, String(value));
    return address;
  }

  // The step that the address names, or nothing while that may still be on its way.
  function addressed() {
    const place = location.hash.match(/^#board-(\d+)$/)?.[1];
    const target = place
      ? all("[data-frame]").find((board) => JSON.parse(board.dataset.frame ?? "").place === Number(place))
      : all("main [id]").find((each) => location.hash === `#${encodeURI(each.id)}`);
    if (target) return steps[numberOf(target.closest(".cl-step")) - 1];
    // Whoever comes back to the course wants its map, with which the first page ends.
    const usual = "home" in root.dataset && stored(BEGUN) ? Infinity : 1;
    const number = Math.max(1, Number.parseInt(asked("step") ?? "", 10) || usual);
    if (document.readyState !== "loading") return steps[Math.min(number, steps.length) - 1];
    return location.hash ? undefined : steps[number - 1];
  }

  // More room is needed by a whole pack, and by a table with buttons, open hands or a whole deal to play.
  function isCrowded() {
    if (!inStep(".cl-seated")) return all(".cl-card", current).length >= 32;
    return !inStep(".cl-number") || inStep(".cl-choices, .cl-place:not(.cl-spot-0) [data-card]");
  }

  // A board fits its cards at once, or it would first be painted with some out of sight.
  function fit() {
    if (!current || !inSteps()) return;
    shareRoom(current);
    for (const stage of all(".cl-stage", current)) stage.dispatchEvent(new Event("cardlib-room"));
  }

  /** Gives the board the height that the text leaves. If that is too little, they take turns.
   * @param {HTMLElement} step */
  function shareRoom(step) {
    const board = inStep(".cl-board");
    const height = /** @type {HTMLElement} */ (step.parentElement).clientHeight;
    const { paddingTop, paddingBottom } = getComputedStyle(step);
    const free = height - Number.parseFloat(paddingTop) - Number.parseFloat(paddingBottom);
    const setRoom = (px = 0) => root.style.setProperty("--cl-room", `${Math.floor(px)}px`);
    delete step.dataset.only;
    const text = all(":scope > .cl-prose", step).reduce((sum, each) => sum + each.offsetHeight, 0);
    setRoom(free - text);
    const rem = Number.parseFloat(getComputedStyle(root).fontSize);
    const least = rem * LEAST_ROOM[isCrowded() ? "crowded" : "plain"][Number(innerWidth > innerHeight)];
    const hasWords = inStep(":scope > .cl-prose > :not(h1)") && !inStep(".cl-menus");
    const tight = board && hasWords && free - text < least && board.offsetHeight > free - text - 2;
    reading &&= Boolean(tight);
    if (!tight) return;
    step.dataset.only = reading ? "text" : "board";
    setRoom(free);
  }

  /** @param {Element} board */
  const starsOf = (board) => board.querySelector(".cl-stars")?.textContent ?? "";
  const exercises = () => all(".cl-step .cl-board").filter((board) => board.querySelector(".cl-number"));
  /** @param {Element | undefined} within @param {string} text */
  function linkTo(within, text) {
    const step = numberOf(within?.closest(".cl-step"));
    const link = Object.assign(document.createElement("a"), { href: addressWith({ step }), textContent: text });
    link.dataset.go = String(step);
    return link;
  }

  function drawFinish() {
    const boards = exercises();
    const open = boards.filter((board) => !starsOf(board));
    const stars = boards.map(starsOf).join("").split("★").length - 1;
    const [picture, figure, rest] = part("finish").children;
    part("finish").hidden = !boards.length || Boolean(inStep(".cl-board"));
    picture.setAttribute("data-stars", String(Math.round(stars / boards.length)));
    figure.textContent = word("stars", { stars, most: 3 * boards.length });
    rest.replaceChildren(open.length ? linkTo(open[0], word("open", { count: open.length })) : word("all_solved"));
  }

  // The way onward is loud unless the board still has something to do.
  function drawBar() {
    if (!current || !part("outline")) return; // which follows the bar in the page
    const [step, count] = [numberOf(current), steps.length];
    const hidden = inStep(".cl-fragment:not([data-shown])");
    const last = step === count && !reading && !hidden;
    const open = !reading && inStep(".cl-number") && !inStep(".cl-stars");
    const busy = open || (!reading && !inStep(".cl-number") && inStep(UNDER_WAY));
    const label = word("step", { step, count });
    part("bar").classList.toggle("cl-busy", Boolean(busy));
    part("bar").classList.toggle("cl-single", count === 1 && !current.dataset.only);
    part("previous").toggleAttribute("disabled", step === 1 && current.dataset.only !== "board");
    part("onward").textContent = word(busy ? "skip" : "next");
    part("onward").hidden = last;
    if (last) delete part("onward").dataset.step;
    else part("onward").dataset.step = "next";
    part("after")?.toggleAttribute("hidden", !last);
    part("count").textContent = `${step} / ${count}`;
    Object.assign(part("progress"), { max: count, value: step }).setAttribute("aria-valuetext", label);
    current.setAttribute("aria-label", label);
    if (step === count) drawFinish();
    if (last || !("home" in root.dataset)) stored(BEGUN, "yes");
  }

  function boardChanged() {
    const solved = Boolean(inStep("[data-solved]"));
    const justSolved = solved && !wasSolved && current && inSteps();
    wasSolved = solved;
    if (justSolved) reveal(all(".cl-fragment", current));
    drawBar();
    if (justSolved) part("onward").focus();
  }

  /** @param {HTMLElement[]} fragments */
  function reveal(fragments) {
    for (const fragment of fragments) fragment.dataset.shown = "";
    fragments[0]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement | undefined} step @param {boolean} textFirst */
  function show(step, textFirst) {
    if (!step) return;
    for (const name of ["data-current", "role", "aria-label", "tabindex"]) current?.removeAttribute(name);
    current = step;
    reading = textFirst;
    wasSolved = Boolean(inStep("[data-solved]"));
    step.dataset.current = "";
    step.tabIndex = -1;
    step.setAttribute("role", "group");
    delete root.dataset.menu;
    part("menu")?.setAttribute("aria-expanded", "false");
    fit();
    drawBar();
  }

  /** @param {number} step @param {boolean} textFirst */
  function go(step, textFirst = true) {
    if (!steps[step - 1]) return;
    show(steps[step - 1], textFirst);
    history.pushState({ atBoard: !reading }, "", addressWith({ step }));
    arrive();
  }

  function arrive() {
    current?.parentElement?.scrollTo(0, 0);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) current?.animate({ opacity: [0, 1] }, 150);
    current?.focus({ preventScroll: true });
  }

  function onward() {
    const fragment = inStep(".cl-fragment:not([data-shown])");
    if (reading) return go(numberOf(current), false);
    if (!fragment) return go(numberOf(current) + 1);
    reveal([fragment]);
    drawBar();
  }

  const back = () => (current?.dataset.only === "board" ? go(numberOf(current)) : go(numberOf(current) - 1, false));

  // The menu lists the lesson's headings and exercises.
  function toggleMenu() {
    const links = all(".cl-step > .cl-prose > :is(h1, h2), .cl-step .cl-number").map((mark) => {
      const link = linkTo(mark, mark.textContent ?? "");
      const board = mark.closest(".cl-board");
      if (current?.contains(mark)) link.setAttribute("aria-current", "step");
      if (!board) return link;
      link.dataset.stars = starsOf(board);
      const earned = board.querySelector(".cl-stars")?.getAttribute("aria-label") ?? word("unsolved");
      link.setAttribute("aria-label", `${word("exercise", { number: mark.textContent })}, ${earned}`);
      return link;
    });
    part("outline").replaceChildren(...links);
    const open = root.toggleAttribute("data-menu");
    part("menu").setAttribute("aria-expanded", String(open));
    if (open) links[0]?.focus();
  }

  function switchView() {
    const view = inSteps() ? "page" : "steps";
    root.dataset.view = view;
    if (root.dataset.usualView === "steps") stored(VIEW, view);
    history.replaceState(history.state, "", addressWith({ view }));
    show(current, false);
    if (!inSteps() && numberOf(current) > 1) current?.scrollIntoView();
    current?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!inSteps() || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if ("menu" in root.dataset) {
      if (event.key !== "Escape") return;
      toggleMenu();
      return part("menu").focus();
    }
    // A key that is held down after an answer must not race through the lesson.
    if (event.repeat && target === part("onward") && event.key === "Enter") return event.preventDefault();
    const way = KEYS[event.key];
    const typing =
      target.closest("textarea, select, [data-widget], .cl-projector") ??
      (event.key.startsWith("Arrow") && target.closest("input"));
    if (!way || typing || event.shiftKey) return;
    event.preventDefault();
    if (event.repeat) return;
    // A clicker first takes a worked example through its moves.
    const move = !reading && inStep(`[data-action][data-key~="${way > 0 ? "ArrowRight" : "ArrowLeft"}"]`);
    if (move) move.click();
    else if (way > 0) onward();
    else back();
  }

  /** @param {MouseEvent} event */
  function followLink(event) {
    const link = /** @type {HTMLElement} */ (event.target).closest("a");
    if (link?.hreflang) link.search = location.search; // the same step in the other language
    if (!link?.dataset.go || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(Number(link.dataset.go), !("stars" in link.dataset));
  }

  // A lesson that was opened from an assignment ends there, where its file is saved.
  function leadBackToHomework() {
    if (asked("task")) part("after")?.remove(); // no lesson follows an assignment
    const from = document.referrer;
    if (!part("after") || !exercises().length || !from.startsWith(`${location.origin}/`)) return;
    if (!new URL(from).searchParams.has("task")) return;
    Object.assign(part("after"), { href: from, textContent: word("homework") });
  }

  function start() {
    arriving.disconnect();
    const main = all("main")[0];
    steps[steps.length - 1].prepend(part("finish"));
    show(current ?? addressed(), textFirst());
    if (!inSteps() && numberOf(current) > 1 && asked("step")) current?.scrollIntoView();
    if (inSteps() && "home" in root.dataset) {
      history.replaceState(history.state, "", addressWith({ step: numberOf(current) }) + location.hash);
    }
    leadBackToHomework();
    part("onward").onclick = onward;
    part("previous").onclick = back;
    part("menu").onclick = toggleMenu;
    part("switch").onclick = switchView;
    part("fullscreen").hidden = !document.fullscreenEnabled;
    part("fullscreen").onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
    document.addEventListener("fullscreenchange", () => {
      root.toggleAttribute("data-projected", document.fullscreenElement === root);
      show(current, reading);
      arrive();
    });
    addEventListener("popstate", () => {
      root.dataset.view = chosenView();
      show(addressed(), textFirst());
      if (inSteps()) arrive();
    });
    document.addEventListener("keydown", press);
    document.addEventListener("click", followLink);
    new MutationObserver(boardChanged).observe(main, { subtree: true, attributeFilter: ["data-turn"] });
    new ResizeObserver(() => {
      fit();
      drawBar();
    }).observe(main);
  }

  const textFirst = () => !history.state?.atBoard && !location.hash.startsWith("#board-");
  // Boards that have become pictures are read as a page, with their answers below them.
  const chosenView = () =>
    [all(".cl-pictures").length && "page", asked("view"), stored(VIEW) === "page" && "page", root.dataset.usualView]
      .map(String)
      .find((view) => view === "page" || view === "steps");

  root.dataset.view = chosenView();
  addEventListener("cardlib-pictures", () => {
    root.dataset.view = chosenView();
  });
  // The step is shown as soon as it is there, and fitted once the next one has begun.
  const arriving = new MutationObserver(() => {
    show(current ?? addressed(), textFirst());
    // Drawing the bar is a change too, which would come back here for ever.
    if (part("outline") || (current && steps[numberOf(current)])) arriving.disconnect();
  });
  arriving.observe(root, { childList: true, subtree: true });
  document.addEventListener("readystatechange", start, { once: true });
})();
