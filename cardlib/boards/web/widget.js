// All that each widget carries. The first one in a window unpacks the kit that they share.

// After a reload the kit comes back with the kernel's old widgets. A busy kernel sends those late,
// and JupyterLab waits only two seconds for one.
async function findKit(model, tries = 60) {
  try {
    return await model.widget_manager.get_model(model.get("kit_id"));
  } catch (error) {
    if (!tries) throw error;
    return findKit(model, tries - 1);
  }
}

async function unpack(model) {
  const kit = await findKit(model);
  const bytes = Uint8Array.from(atob(kit.get("packed")), (letter) => letter.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { markup, modules } = await new Response(unzipped).json();
  const holder = Object.assign(document.createElement("div"), { className: "cl-unseen" });
  holder.innerHTML = markup;
  document.body.append(holder);
  const urls = {};
  for (const [name, text] of modules) {
    const source = text.replace(/"\.\/(\w+\.js)"/g, (_, other) => `"${urls[other]}"`);
    urls[name] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }
  return import(urls["board.js"]);
}

// Returns how to stop listening. Only JupyterLab and Notebook 7 have a kernel with signals.
function hear(signal, listener) {
  signal?.connect(listener);
  return () => signal?.disconnect(listener);
}

// For the author. Like a cell's traceback, a fault stays until the cell is run again.
function showFaults(model, board) {
  const note = Object.assign(document.createElement("pre"), { className: "cl-fault", role: "alert" });
  note.style.cssText = `margin: 0 0 1em; padding: 0.5em 1em; white-space: pre-wrap; overflow-wrap: anywhere;
    color: var(--jp-ui-font-color1); background: var(--jp-rendermime-error-background)`;
  const show = (text) => text && board.after(Object.assign(note, { textContent: text }));
  model.on("change:fault", () => show(model.get("fault")));
  show(model.get("fault"));
  // A stock control's callback has failed. JupyterLab tells only its log, which is closed.
  return hear(model.widget_manager.kernel?.iopubMessage, (_, { parent_header, content }) => {
    if (!content.traceback || parent_header.msg_type !== "comm_msg") return;
    if (board.closest(".jp-mod-active.jp-Cell")?.querySelector(".cl-board") !== board) return;
    const steps = content.traceback.map((step) => step.replace(/\x1b\[[\d;]*m/g, "").trim());
    show([steps.pop(), ...steps.filter((step) => step.startsWith("Cell "))].join("\n"));
  });
}

async function render({ model, el }) {
  // A served page has the board alive already, and only needs it put in its place.
  const early = document.querySelector(`[data-nested] [data-model="${model.get("board_id")}"]`);
  if (early) return el.append(early);
  const kits = (window.cardlibKits ??= {});
  const { emptyBoard, mount } = await (kits[model.get("kit_version")] ??= unpack(model));
  const board = el.appendChild(emptyBoard());
  return mount(board, model.get("page_id"), model.get("frame"), {
    send(message) {
      try {
        model.send(message);
      } catch {
        // The connection is closed. The board sends it again, and then says that nobody answers.
      }
    },
    listen(receive) {
      const changed = () => receive({ frame: model.get("frame") });
      model.on("change:frame", changed);
      model.on("msg:custom", receive);
      const { kernel } = model.widget_manager;
      const stops = [
        showFaults(model, board),
        hear(kernel?.statusChanged, (_, status) => /restarting|dead/.test(status) && receive({ gone: true })),
        hear(kernel?.disposed, () => receive({ gone: true })),
      ];
      return () => {
        for (const stop of stops) stop();
        model.off("change:frame", changed);
        model.off("msg:custom", receive);
      };
    },
  });
}

export default { render };
