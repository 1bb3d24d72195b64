// node pack.mjs PYODIDE NUMPY WORK: writes a snapshot of a started Python to WORK/packs, with a
// pack for each part that it has not imported. Then it tries WORK/pages.json on just those files.

import assert from "node:assert";
import fs from "node:fs";
import zlib from "node:zlib";
import { BLOCK, BLOCKS, HEAP, boot } from "../web/boot.js";
import { filesIn, pyodideIn, startPython } from "./python.mjs";

const [home, numpy, work] = process.argv.slice(2);
const pyodide = await pyodideIn(home);
const read = (name) => fs.readFileSync(`${work}/packs/${name}`);

function write(name, files, level) {
  const index = JSON.stringify(files.map(([name, content]) => [name, content.length]));
  const params = { [zlib.constants.ZSTD_c_compressionLevel]: level };
  const content = Buffer.concat([Buffer.from(`${index}\n`), ...files.map(([, content]) => content)]);
  const size = new Uint8Array(Uint32Array.of(content.length).buffer);
  fs.writeFileSync(`${work}/packs/${name}`, Buffer.concat([size, zlib.zstdCompressSync(content, { params })]));
}

// A third of a snapshot repeats what the WebAssembly file brings, so those blocks are left out.
async function writeSnapshot(python) {
  const snapshot = python.makeMemorySnapshot();
  const memory = snapshot.subarray(snapshot.length - python._module.HEAPU8.length);
  let fresh;
  async function createPyodideModule(settings) {
    const module = await pyodide.create(settings);
    fresh = module.HEAPU8.slice(0, BLOCK * BLOCKS);
    return module;
  }
  await pyodide.load({ _loadSnapshot: snapshot, createPyodideModule });
  const leftOut = Uint8Array.from({ length: BLOCKS }, (_, index) => {
    const [ours, theirs] = [memory, fresh].map((bytes) => bytes.subarray(index * BLOCK, (index + 1) * BLOCK));
    const same = Buffer.compare(ours, theirs) === 0;
    if (same) ours.fill(0);
    return same;
  });
  const [header, fixed] = [snapshot.subarray(0, -memory.length), memory.subarray(0, BLOCK * BLOCKS)];
  const heap = memory.subarray(HEAP, memory.findLastIndex(Boolean) + BLOCK);
  assert(!memory.subarray(fixed.length, HEAP).some(Boolean), "Pyodide's memory has another layout");
  write("snapshot", Object.entries({ header, leftOut, fixed, heap }), 17);
}

const library = [`${home}/lib`, numpy, `${work}/lib`].flatMap(filesIn).filter(([name]) => !name.includes(".dist-info/"));
const sparing = ["sitecustomize.py", fs.readFileSync(new URL("sitecustomize.py", import.meta.url))];
const python = await startPython(home, [...library, sparing], { _makeSnapshot: true });
const packOf = JSON.parse(python.runPython(`
import sitecustomize
sitecustomize.undo()
from cardlib.hosts.live import packs
packs.prepare()
`));
await writeSnapshot(python);
for (const [pack, files] of Map.groupBy(library, ([name]) => packOf[name])) {
  if (pack) write(pack, files, 9);
}

const names = fs.readdirSync(`${work}/packs`);
const open = await boot(pyodide, { names, snapshot: read("snapshot"), data: read("data"), read });
const pages = JSON.parse(fs.readFileSync(`${work}/pages.json`, "utf8"));
fs.writeFileSync(`${work}/tried.json`, `[${pages.map((page) => open(JSON.stringify(page)).describe())}]`);
