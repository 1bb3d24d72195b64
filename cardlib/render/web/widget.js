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

async function render({ model, el }) {
  // A served page has the board alive already, and only needs it put in its place.
  const early = document.querySelector(`[data-nested] [data-model="${model.get("board_id")}"]`);
  if (early) return el.append(early);
  const kits = (window.cardlibKits ??= {});
  const { emptyBoard, mount } = await (kits[model.get("kit_version")] ??= unpack(model));
  return mount(el.appendChild(emptyBoard()), model.get("page_id"), model.get("frame"), {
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
      return () => {
        model.off("change:frame", changed);
        model.off("msg:custom", receive);
      };
    },
  });
}

export default { render };
