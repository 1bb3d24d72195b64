// node compile.mjs PYODIDE FOLDER LEVEL: replaces the folder's sources by Pyodide's own bytecode.

import fs from "node:fs";
import { filesIn, startPython } from "./python.mjs";

const [home, folder, level] = process.argv.slice(2);
const python = await startPython(home, filesIn(`${home}/lib`));
const compile = python.runPython(`
import importlib.util, marshal
UNCHECKED = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)
lambda source, name: UNCHECKED + marshal.dumps(compile(source.to_bytes(), name, "exec", optimize=${level}))
`);
for (const [name, source] of filesIn(folder)) {
  if (!name.endsWith(".py")) continue;
  const code = compile(source, name);
  fs.writeFileSync(`${folder}/${name}c`, code.toJs());
  code.destroy();
  fs.rmSync(`${folder}/${name}`);
}
