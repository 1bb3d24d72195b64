// node compile.mjs PYODIDE FOLDER LEVEL: replaces the folder's sources by Pyodide's own bytecode.

import fs from "node:fs";
import path from "node:path";
import { loadPyodideFrom } from "./python.mjs";

const [home, folder, level] = process.argv.slice(2);
// Tracebacks keep their lines. Columns would add a tenth to the download.
const python = await loadPyodideFrom(home, { env: { PYTHONNODEBUGRANGES: "1" } });
const compile = python.runPython(`
import importlib.util, marshal
UNCHECKED = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)
lambda source, name: UNCHECKED + marshal.dumps(compile(source.to_bytes(), name, "exec", optimize=${level}))
`);
for (const name of fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
  if (!name.endsWith(".py")) continue;
  const file = path.join(folder, name);
  const code = compile(new Uint8Array(fs.readFileSync(file)), name.replaceAll(path.sep, "/"));
  fs.writeFileSync(`${file}c`, code.toJs());
  code.destroy();
  fs.rmSync(file);
}
