// Runs a lesson when it is opened, if its code is the course's own or the user has run all of it.
// Jupyter's signatures are no use here: it signs any notebook that is saved without rich outputs.

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const RUN_ALL_NOTE = "> ▶";

const source = (cell) => cell.model.sharedModel.getSource();
const codeCells = (panel) => panel.content.widgets.filter((c) => c.model.type === "code" && source(c).trim());
const isLesson = (panel) => codeCells(panel).some((cell) => source(cell).includes("cardlib.lessons"));
const codeOf = (panel) => JSON.stringify(codeCells(panel).map(source));
const trustKey = (panel) => `cardlib-trusted:${config.baseUrl}${panel.context.path}`;
const folderOf = (path) => path.replace(/[^/]*$/, "");

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // then only the course's own code runs by itself
  }
}

// The code that has been run in this notebook's folder, under whatever name.
function trustedBeside(panel) {
  const isBeside = (key) => folderOf(key) === folderOf(trustKey(panel));
  return withStorage((storage) => Object.keys(storage).filter(isBeside).map((key) => storage.getItem(key))) ?? [];
}

// A notebook's name does not matter, but its folder does: a file beside it could stand in for a module.
function mayRunByItself(panel) {
  const { languages, lessons } = config.cardlib;
  const inCourse = languages.some((language) => folderOf(panel.context.path) === `${language}/`);
  const shipped = inCourse ? Object.values(lessons).map((code) => JSON.stringify(code)) : [];
  return panel.model.defaultKernelName === "python3" && [...shipped, ...trustedBeside(panel)].includes(codeOf(panel));
}

// Other notebooks keep JupyterLab's settings, and a window without a lesson is left as it is.
function prepare({ content }) {
  if (!document.getElementById("cl-compat")) {
    const script = { id: "cl-compat", textContent: config.cardlib.compat };
    document.head.append(Object.assign(document.createElement("script"), script));
  }
  if (!content.editorConfig.code.lineWrap) {
    content.editorConfig = { ...content.editorConfig, code: { ...content.editorConfig.code, lineWrap: true } };
  }
}

function rememberWhatWasRun(panel) {
  const ran = new Set();
  const trust = () => withStorage((storage) => storage.setItem(trustKey(panel), codeOf(panel)));
  // The next notebook to be called Untitled will take over that entry.
  panel.context.pathChanged.connect(() => mayRunByItself(panel) && trust());
  panel.sessionContext.iopubMessage.connect((_, message) => {
    if (message.header.msg_type !== "execute_input") return;
    ran.add(message.content.code);
    if (!isLesson(panel)) return;
    prepare(panel);
    if (codeCells(panel).every((cell) => ran.has(source(cell)))) {
      trust();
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
  prepare(panel);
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
  // Without this tag, the kernel would drop every cell after one that fails.
  const goOn = { tags: ["raises-exception"] };
  for (const cell of codeCells(panel)) cell.constructor.execute(cell, panel.sessionContext, goOn).catch(console.warn);
}

// A board keeps its keys from JupyterLab, but saving must work wherever the last click went.
function saveFromBoard(app, event) {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || !event.target.closest(".cl-board")) return;
  event.preventDefault();
  app.commands.execute("docmanager:save");
}

export default {
  id: "cardlib-autorun:plugin",
  autoStart: true,
  activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void deal(panel) });
    document.addEventListener("keydown", (event) => saveFromBoard(app, event));
  },
};
