// Runs a lesson when it is opened, if its code is the course's own or the user has run all of it.
// Jupyter's signatures are no use here: it signs any notebook that is saved without rich outputs.

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const RUN_ALL_NOTE = "> ▶";

const source = (cell) => cell.model.sharedModel.getSource();
const codeCells = (panel) => panel.content.widgets.filter((c) => c.model.type === "code" && source(c).trim());
const isLesson = (panel) => codeCells(panel).some((cell) => source(cell).includes("cardlib.lessons"));
const codeOf = (panel) => JSON.stringify(codeCells(panel).map(source));
const trustKey = (panel) => `cardlib-trusted:${config.baseUrl}${panel.context.path}`;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // then only the course's own code runs by itself
  }
}

// Only in the course's own folders: elsewhere a file beside it could stand in for a module.
function mayRunByItself(panel) {
  const { languages, lessons } = config.cardlib;
  const [folder, name] = panel.context.path.split("/");
  const shipped = languages.includes(folder) && JSON.stringify(lessons[name]);
  const trusted = withStorage((storage) => storage.getItem(trustKey(panel)));
  return panel.model.defaultKernelName === "python3" && [shipped, trusted].includes(codeOf(panel));
}

function rememberWhatWasRun(panel) {
  const ran = new Set();
  panel.sessionContext.iopubMessage.connect((_, message) => {
    if (message.header.msg_type !== "execute_input") return;
    ran.add(message.content.code);
    if (isLesson(panel) && codeCells(panel).every((cell) => ran.has(source(cell)))) {
      withStorage((storage) => storage.setItem(trustKey(panel), codeOf(panel)));
      hideRunAllNote(panel);
    }
  });
}

// Dealing changes a notebook's outputs. Only a change to its cells is worth saving.
function ignoreOutputs(panel) {
  const cells = () =>
    JSON.stringify(panel.content.widgets.map((c) => [c.model.type, source(c), c.model.getMetadata("tags")]));
  let saved = cells();
  let writing = saved;
  panel.context.saveState.connect((_, state) => {
    if (state === "started") writing = cells();
    if (state === "completed") saved = writing;
  });
  panel.model.stateChanged.connect((model, { name }) => {
    if (name !== "dirty" || !model.dirty) return;
    // The cells' widgets follow the model a moment later.
    queueMicrotask(() => cells() === saved && (model.dirty = false));
  });
}

function hideRunAllNote(panel) {
  const isNote = (cell) => cell.model.type === "markdown" && source(cell).startsWith(RUN_ALL_NOTE);
  panel.content.widgets.find(isNote)?.hide();
}

// Code above the first board must not push its cards off the screen.
function showFirstBoard(panel) {
  const watcher = new MutationObserver(() => {
    const board = panel.node.querySelector(".cl-board .cl-felt, .cl-board .cl-menus");
    if (!board) return;
    watcher.disconnect();
    board.scrollIntoView({ block: "nearest" });
  });
  watcher.observe(panel.node, { childList: true, subtree: true });
}

async function deal(panel) {
  await panel.context.ready;
  rememberWhatWasRun(panel);
  if (!isLesson(panel)) return;
  ignoreOutputs(panel);
  if (!mayRunByItself(panel)) return;
  hideRunAllNote(panel);
  await panel.sessionContext.ready;
  // A reload brings back every tab, and those behind the front one can wait.
  while (!panel.isVisible && !panel.isDisposed) await new Promise((wake) => setTimeout(wake, 200));
  if (panel.isDisposed || !mayRunByItself(panel)) return;
  // It deals again when it is opened, so a closed lesson need not keep its kernel.
  panel.sessionContext.kernelPreference = { ...panel.sessionContext.kernelPreference, shutdownOnDispose: true };
  showFirstBoard(panel);
  for (const cell of codeCells(panel)) cell.constructor.execute(cell, panel.sessionContext).catch(console.warn);
}

export default {
  id: "cardlib-autorun:plugin",
  autoStart: true,
  activate(app) {
    document.head.append(Object.assign(document.createElement("script"), { textContent: config.cardlib.compat }));
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void deal(panel) });
  },
};
