// Brings an exported page to life: links its boards to the worker.

import { mount } from "./board.js";

// The rest of the course is fetched once the page at hand has had the line to itself.
const KEEP_AFTER_MS = 3000;

// Tells the learner once the whole course is on the device, and keeps saying so at the foot of each page.
async function keepOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return; // not on https
  const note = document.getElementById("cl-offline");
  note.classList.toggle("cl-news", !serviceWorker.controller);
  note.onanimationend = () => note.classList.remove("cl-news");
  serviceWorker.onmessage = () => (note.hidden = false);
  serviceWorker.ready.then(({ active }) => active.postMessage("keep"));
  await serviceWorker.register(new URL("../../offline.js", import.meta.url));
}

export function connect(live) {
  if (document.body.classList.contains("cl-pictures")) return;
  const boards = [...document.querySelectorAll(".cl-board[data-model]")];
  const events = new EventTarget();
  const on = (name, handler, options) => events.addEventListener(name, ({ detail }) => handler(detail), options);
  const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

  live.worker.onmessage = ({ data }) => {
    for (const [model, message] of JSON.parse(data.replies ?? "[]")) emit(model, message);
  };
  const stops = boards.map((board) => {
    const { page, model, frame } = board.dataset;
    const send = (message) => live.worker.postMessage(JSON.stringify([model, message]));
    const made = new Promise((resolve) => on(model, (message) => message.made && resolve()));
    on(model, (message) => message.loaded && emit(`loaded ${page}`));
    function listen(receive) {
      on(model, receive);
      return () => {};
    }
    return mount(board, page, JSON.parse(frame), { send, listen, made });
  });
  live.stop = () => stops.forEach((stop) => stop());
  live.handOver();

  function ready() {
    document.getElementById("cl-loading").remove();
    setTimeout(() => keepOffline().catch(console.warn), KEEP_AFTER_MS);
  }
  on(`loaded ${boards[0].dataset.page}`, ready, { once: true });
}
