// Shows the frames that Python sends, and sends back clicks with the frame's turn number.
// A host supplies the link: `send(message)`, and `listen(receive)`, which returns how to stop.
// If Python does not have the board yet, the promise `made` tells when it does.

import { chooseFile, openInLab, printPage, saveFile } from "./files.js";
import { wasSetUp } from "./forms.js";
import { press, refocus } from "./keys.js";
import { withMotion } from "./motion.js";
import { redraw } from "./redraw.js";
import { WRITTEN, connectStore } from "./store.js";

const RESEND_MS = 4000;
const SILENCE_MS = 20_000;

// An empty board, as `first_picture` in frame.py writes a full one.
export function emptyBoard() {
  const board = Object.assign(document.createElement("div"), { className: "cl-board" });
  board.innerHTML = '<div class="cl-stage" tabindex="-1"></div><div class="cl-unseen" role="status"></div>';
  return board;
}

// Brings a board to life, and returns how to end it. A frame without `html` is drawn already.
export function mount(board, pageId, frame, link) {
  const [stage, status] = board.children;
  const store = connectStore(pageId, link.send);
  const listeners = new AbortController();
  let live = false; // Python has the learner's progress, so the board shows what it should
  let asked = null; // the message whose reply is awaited
  let queue = []; // clicks made before the board was live, or while a reply was on its way
  let timer, resending, focusWanted, clicked;

  const find = (action) => stage.querySelector(`[data-action="${CSS.escape(action)}"]`);
  const holdFelt = (height) => stage.querySelector(".cl-felt")?.style.setProperty("min-height", height);
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal: listeners.signal });

  function notice(text) {
    if (stage.lastElementChild?.textContent === text) return;
    stage.append(Object.assign(document.createElement("p"), { className: "cl-notice", textContent: text }));
    status.textContent = text;
  }

  function send(action, file) {
    if (action === "fullscreen") return toggleFullscreen(board);
    if (action === "pack") return link.send({ action });
    find(action)?.classList.add("cl-pressed");
    board.setAttribute("aria-busy", "true");
    if (live && !asked) return ask(action, file);
    // Tapping again because nothing happens is not a second answer. A counting key is.
    const impatient = [asked?.action, ...queue.map((click) => click.action)].includes(action);
    if (!impatient || (live && find(action)?.dataset.key)) queue.push({ action, file });
  }

  // Python takes a turn number only once, so a message that may be lost can be sent again.
  function ask(action, file) {
    const value = action === "address" ? location.href : (stage.querySelector("input")?.value ?? "");
    const since = Date.now();
    asked = { action, turn: frame.turn, value, file };
    store.sync();
    link.send(asked);
    resending = setInterval(() => {
      link.send(asked);
      if (Date.now() - since >= SILENCE_MS) notice(frame.silent);
    }, RESEND_MS);
  }

  function carryOn() {
    clearTimeout(timer);
    // Long enough for a progress bar to be drawn before the kernel is busy again.
    if (frame.wait !== null) timer = setTimeout(() => send("tick"), Math.max(frame.wait, 20));
    const clicks = queue.filter((click) => find(click.action));
    queue = [];
    for (const { action, file } of clicks) send(action, file);
  }

  function draw() {
    const focused = stage.contains(document.activeElement) ? document.activeElement : null;
    const action = focused?.dataset.action;
    const placeholder = stage.querySelector("input")?.placeholder;
    const height = stage.querySelector(".cl-felt")?.offsetHeight;
    if (board.lang !== frame.language) board.lang = frame.language;
    board.classList.toggle("cl-projector", frame.projector);
    board.dataset.turn = frame.turn;
    board.dataset.waiting = frame.wait !== null;
    withMotion(stage, () => {
      redraw(stage, frame.html);
      // The felt may grow but not shrink, so the page does not jump as the hands empty.
      if (!frame.projector) holdFelt(height ? `${height}px` : "");
    });
    const input = stage.querySelector("input");
    // A number stays beside its feedback, and goes with the question.
    const otherField = input?.placeholder !== placeholder;
    if (input && live && (otherField || !stage.querySelector(".cl-feedback p").textContent)) input.value = "";
    if (focused && (focused !== stage || focusWanted) && !(focused.matches("input:enabled") && focused === input)) {
      focusWanted = !refocus(stage, action && find(action), frame.wait !== null);
    }
  }

  // A form lies below its board, and on a small screen the verdict below the cards.
  function bringIntoView(said) {
    const verdict = stage.querySelector(".cl-feedback:is(.cl-right, .cl-wrong, .cl-hint)");
    const { top, bottom } = board.getBoundingClientRect();
    if (wasSetUp(board)) {
      board.scrollIntoView({ block: bottom - top > innerHeight ? "start" : "nearest" });
      if (frame.projector && !verdict) stage.focus({ preventScroll: true }); // for the arrow keys
    } else if (!asked || bottom < 0 || top > innerHeight || (asked.action === "tick" && verdict?.textContent === said)) {
      return;
    }
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    verdict?.scrollIntoView({ block: "nearest", behavior: still ? "auto" : "smooth" });
  }

  function show(next) {
    const moved = next.turn !== frame.turn;
    if (next.turn < frame.turn || (!moved && next.html === frame.html)) return;
    const said = stage.querySelector(".cl-feedback")?.textContent;
    frame = next;
    draw();
    if (!moved) return;
    bringIntoView(said);
    status.textContent = frame.spoken;
    asked = null;
    clearInterval(resending);
    board.removeAttribute("aria-busy");
    if (live) return carryOn();
    // The learner's own game has replaced the picture that they clicked on.
    if (queue.splice(0).length) notice(frame.declined);
  }

  function end() {
    clearTimeout(timer);
    clearInterval(resending);
    listeners.abort();
    store.stop();
  }

  // Its Python has ended, so it must not look as if it could be played.
  function retire() {
    end();
    board.removeAttribute("aria-busy");
    delete board.dataset.live;
    notice(frame.silent);
    const said = stage.lastElementChild;
    for (const part of stage.children) {
      part.inert = part !== said;
      if (part.inert) part.style.opacity = 0.4;
    }
    stage.prepend(said);
  }

  function receive(message) {
    if (listeners.signal.aborted) return;
    if (message.gone) return retire();
    if (message.store) store.write(message.store, message.learner);
    if (message.become) store.become(message.become);
    if (message.report) dispatchEvent(new CustomEvent("cardlib-report", { detail: { ...message.report, link } }));
    // Of two views of one board, only the one that was clicked has asked.
    if (message.download && asked) saveFile(message.download);
    if (message.print && asked) printPage(message.print);
    if (message.frame) show(message.frame);
    if (message.loaded) store.confirm();
    if (message.reconnected && live) link.send(asked ?? { missed: true });
  }

  on(stage, "click", (event) => {
    const target = event.target.closest("[data-action], a[href]");
    // The second half of a double click would land on whatever has been drawn since.
    const repeats = target?.dataset.key && target.dataset.action === clicked;
    if (!target || (event.detail > 1 && !repeats)) return;
    clicked = target.dataset.action;
    if (target.href) return openInLab(event, target);
    const { action, upload } = target.dataset;
    if (upload) return chooseFile((file) => send(action, file));
    if (target.matches(".cl-tile")) {
      stage.focus({ preventScroll: true });
      focusWanted = true;
      board.scrollIntoView();
    }
    send(action);
  });
  on(stage, "keydown", (event) => press(event, stage, frame.projector, send));
  // A clicker sends its keys to the page, wherever the focus is.
  on(window, "keydown", (event) => {
    const elsewhere = event.target.closest?.("input, textarea, select, .jp-LabShell, .cl-stage");
    if (frame.projector && !elsewhere) press(event, stage, true, send);
  });
  on(window, "resize", () => holdFelt(""));
  on(window, "focus", store.sync);
  on(window, "cardlib-restored", store.sync); // from a teacher's file
  on(window, WRITTEN, () => stage.querySelector(".cl-menus") && store.sync());
  // Keeps JupyterLab from reading keys on the board as notebook commands.
  board.dataset.lmSuppressShortcuts = "true";

  if (frame.html) draw();
  const stopListening = link.listen(receive);
  Promise.all([store.loaded, link.made]).then(() => {
    if (listeners.signal.aborted) return;
    live = board.dataset.live = true;
    store.sync();
    if ((frame.projector && !frame.turn) || find("address")) send("address");
    carryOn();
    if (location.hash === `#board-${frame.place}`) board.scrollIntoView({ block: "center" });
  });
  return () => {
    end();
    stopListening();
  };
}

// Safari before 16.4 has these only with a prefix.
function toggleFullscreen(board) {
  if (document.fullscreenElement ?? document.webkitFullscreenElement) {
    (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  } else {
    (board.requestFullscreen ?? board.webkitRequestFullscreen)?.call(board);
  }
}
