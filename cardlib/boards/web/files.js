// Saving, choosing and printing files, and following links to other lessons.

const MOST_BYTES = 1_000_000;

export function saveFile({ name, text }) {
  const link = document.createElement("a");
  const type = name.endsWith(".csv") ? "text/csv" : "application/json";
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// One byte past the limit is enough for Python to refuse a file, and spares the connection.
export function chooseFile(use) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  const reader = new FileReader();
  input.onchange = () => reader.readAsDataURL(input.files[0].slice(0, MOST_BYTES + 1));
  reader.onload = () => use(reader.result.split(",")[1] ?? ""); // base 64
  input.click();
}

/** Copies the text before a button. A page without https has only the older way.
 * @param {HTMLElement} button */
export async function copyText(button) {
  const text = button.previousElementSibling;
  getSelection().selectAllChildren(text);
  const write = async () => navigator.clipboard.writeText(text.textContent).then(() => true);
  if (await write().catch(() => document.execCommand("copy"))) button.textContent = button.dataset.copy;
}

// In JupyterLab a plain link would reload the whole application.
export function openInLab(event, link) {
  const app = window.jupyterapp;
  const here = link.closest(".jp-NotebookPanel") && app?.shell.currentWidget?.context?.path;
  if (!here) return;
  event.preventDefault();
  const path = here.replace(/[^/]*$/, link.getAttribute("href").split("#")[0]);
  app.commands.execute("docmanager:open", { path });
}

export function printPage(html) {
  document.getElementById("cl-printer")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { id: "cl-printer", srcdoc: html });
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0; visibility: hidden";
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}
