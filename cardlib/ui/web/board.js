// Shows the frames that Python sends, and sends back clicks with the frame's turn number.

const SILENCE_MS = 20_000;

function element(className, parent) {
  const div = document.createElement("div");
  div.className = className;
  parent.append(div);
  return div;
}

function addSymbols() {
  if (document.getElementById("cl-symbols")) return;
  const holder = element("cl-unseen", document.body);
  holder.id = "cl-symbols";
  holder.innerHTML = SYMBOLS;
}

function render({ model, el }) {
  addSymbols();
  const board = element("cl-board", el);
  const stage = element("cl-stage", board);
  const live = element("cl-unseen", board);
  live.setAttribute("role", "status");
  stage.tabIndex = -1;
  // Keeps JupyterLab from reading keys on the board as notebook commands.
  board.dataset.lmSuppressShortcuts = "true";

  let frame, timer, silence, sentAt, focusWanted;
  let queue = []; // clicks made while a reply is on its way

  const find = (action) => stage.querySelector(`[data-action="${CSS.escape(action)}"]`);

  const store = connectStore(model);

  function receive(message) {
    if (message.store) store.write(message.store);
    if (message.download) saveFile(message.download);
    if (message.print) printPage(message.print);
  }

  function send(action, file) {
    if (action === "fullscreen") {
      return document.fullscreenElement ? document.exitFullscreen() : board.requestFullscreen?.();
    }
    store.sync();
    if (action === "pack") return tell(model, { action });
    if (sentAt && Date.now() - sentAt < 3000) return queue.push(action);
    sentAt = Date.now();
    board.setAttribute("aria-busy", "true");
    silence ??= setTimeout(sayThatNobodyAnswers, SILENCE_MS);
    const value = action === "address" ? location.href : (stage.querySelector("input")?.value ?? "");
    tell(model, { action, turn: frame.turn, value }, file);
  }

  function sayThatNobodyAnswers() {
    const notice = Object.assign(document.createElement("p"), { className: "cl-notice" });
    stage.append(notice);
    live.textContent = notice.textContent = frame.silent;
  }

  function restoreFocus(action) {
    const answer = stage.querySelector(".cl-main [data-action], .cl-main input:enabled");
    const onward = frame.wait === null && stage.querySelector(".cl-primary[data-action]");
    const target = (action && find(action)) || answer || onward;
    focusWanted = !target;
    (target || stage).focus({ preventScroll: true });
  }

  // The felt may grow but not shrink, so the page does not jump as the hands empty.
  function holdHeight() {
    const felt = stage.querySelector(".cl-felt");
    stage.style.setProperty("--cl-floor", `${felt?.offsetHeight ?? 0}px`);
  }
  const releaseHeight = () => stage.style.removeProperty("--cl-floor");
  addEventListener("resize", releaseHeight);

  function draw() {
    const focused = stage.contains(document.activeElement) ? document.activeElement : null;
    const typed = stage.querySelector("input")?.value;
    const moved = frame?.turn !== model.get("frame").turn;
    frame = model.get("frame");
    board.lang = frame.language;
    board.classList.toggle("cl-projector", frame.projector);
    board.dataset.turn = frame.turn;
    board.dataset.waiting = frame.wait !== null;
    holdHeight();
    withMotion(stage, () => (stage.innerHTML = frame.html));
    const input = stage.querySelector("input");
    if (input && typed && stage.querySelector(".cl-feedback p").textContent) input.value = typed;
    if (focused && (focused !== stage || focusWanted)) restoreFocus(focused.dataset.action);
    if (!moved) return;

    live.textContent = frame.turn ? frame.spoken : "";
    sentAt = null;
    board.removeAttribute("aria-busy");
    clearTimeout(timer);
    silence = clearTimeout(silence);
    // Long enough for a progress bar to be drawn before the kernel is busy again.
    if (frame.wait !== null) timer = setTimeout(() => send("tick"), Math.max(frame.wait, 20));
    queue = queue.filter(find);
    if (queue.length) send(queue.shift());
  }

  stage.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action], a[href]");
    // The second half of a double click would land on whatever has been drawn since.
    if (!target || (event.detail > 1 && !target.dataset.key)) return;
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

  // A clicker sends its keys to the page, wherever the focus is.
  function pageKey(event) {
    const elsewhere = event.target.closest?.("input, textarea, select, .jp-LabShell, .cl-stage");
    if (frame.projector && !elsewhere) press(event);
  }

  function press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.repeat && ["Enter", " "].includes(event.key)) return event.preventDefault();
    const target = event.target;
    if (target.matches("input")) {
      if (event.key === "Enter") send(target.dataset.enter);
      return;
    }
    const shortcut = stage.querySelector(`[data-action][data-key~="${CSS.escape(event.key)}"]`);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (shortcut) {
      send(shortcut.dataset.action);
    } else if (step && !frame.projector) {
      const all = [...stage.querySelectorAll(".cl-main [data-action]")];
      all.at((all.indexOf(target) + step) % all.length)?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  stage.addEventListener("keydown", press);
  addEventListener("keydown", pageKey);
  model.on("change:frame", draw);
  model.on("msg:custom", receive);
  addEventListener("focus", store.sync);
  draw();
  store.sync();
  if (stage.querySelector(".cl-menus")) addEventListener(WRITTEN, store.sync);
  if (frame.projector && !frame.turn) send("address");
  if (location.hash === `#board-${frame.place}`) {
    setTimeout(() => board.scrollIntoView({ block: "center" }), 400);
  }
  // Run All leaves JupyterLab at the end of the notebook, so the first board calls it back.
  if (!frame.place && !frame.turn) {
    setTimeout(() => {
      const panel = el.closest(".jp-NotebookPanel");
      if (panel) board.scrollIntoView({ block: board.offsetHeight < panel.offsetHeight ? "end" : "start" });
    }, 400);
  }
  return () => {
    clearTimeout(timer);
    removeEventListener("resize", releaseHeight);
    clearTimeout(silence);
    removeEventListener("keydown", pageKey);
    removeEventListener("focus", store.sync);
    removeEventListener(WRITTEN, store.sync);
    model.off("change:frame", draw);
    model.off("msg:custom", receive);
  };
}

export default { render };
