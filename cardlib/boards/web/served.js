// Brings a served page to life: first its boards, then any stock widgets.

import * as boards from "./board.js";
import { connect } from "./kernel.js";

const POLL_MS = 100;
const RETRY_MS = 8000;
const watch = window.cardlibWatch;
const main = document.querySelector("main");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Voila's own renderer waits two seconds for a widget, and then shows an error for good.
async function showStock(holders) {
  while (!window.jupyterapp?.widgetManager) await pause(POLL_MS);
  const manager = window.jupyterapp.widgetManager;
  let triedAt = Date.now();
  for (const holder of holders) {
    while (!manager.has_model(holder.dataset.widget)) {
      await pause(POLL_MS);
      if (Date.now() - triedAt < RETRY_MS || watch.kernelIsGone) continue;
      triedAt = Date.now();
      manager.restoreWidgets();
    }
    const view = await manager.create_view(await manager.get_model(holder.dataset.widget));
    view.luminoWidget.constructor.attach(view.luminoWidget, holder);
    holder.dataset.live = true;
  }
}

// Stock widgets take their colours from JupyterLab's theme, and others' widgets look at the body.
function followTheme() {
  const dark = document.documentElement.dataset.clTheme === "dark";
  document.getElementById("cl-dark-widgets")?.setAttribute("media", dark ? "all" : "not all");
  document.body.dataset.jpThemeLight = !dark;
}

followTheme();
new MutationObserver(followTheme).observe(document.documentElement, { attributeFilter: ["data-cl-theme"] });
window.cardlibKits = { [main.dataset.kit]: boards };
const linkTo = connect(watch.kernelUrl());
for (const board of document.querySelectorAll(".cl-board[data-model]")) {
  const { page, model, frame } = board.dataset;
  boards.mount(board, page, JSON.parse(frame), linkTo(model));
}
watch.handOver();
const holders = document.querySelectorAll("[data-widget]");
if (holders.length) showStock(holders).catch(console.error);
