// Saving, choosing and printing files, and following links to other lessons.

const MOST_BYTES = 1_000_000;

function saveFile({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// One byte past the limit is enough for Python to refuse a file, and spares the connection.
function chooseFile(use) {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = async () => use(await input.files[0].slice(0, MOST_BYTES + 1).arrayBuffer());
  input.click();
}

// In JupyterLab a plain link would reload the whole application.
function openInLab(event, link) {
  const app = window.jupyterapp;
  const here = link.closest(".jp-NotebookPanel") && app?.shell.currentWidget?.context?.path;
  if (!here) return;
  event.preventDefault();
  const path = here.replace(/[^/]*$/, link.getAttribute("href").split("#")[0]);
  app.commands.execute("docmanager:open", { path });
}

function printPage(html) {
  document.getElementById("cl-printer")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { id: "cl-printer", srcdoc: html });
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0; visibility: hidden";
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}
