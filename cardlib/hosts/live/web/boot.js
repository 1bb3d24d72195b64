// Wakes Python from the snapshot that build/pack.mjs took, in a worker or under Node.js.

export const LIBRARY = "/lib/python3.14";
export const LOCK = { info: { abi_version: "2026_0" }, packages: {} };
// The memory that the WebAssembly file fills, in blocks.
export const BLOCK = 128;
export const BLOCKS = 32_000;
// Between those blocks and this address lies only unused stack.
export const HEAP = 13 << 20;
const MEMORY = 30 << 20;
const HEADER = 1024;

export function install(FS, files) {
  for (const [name, content] of files) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content);
  }
}

// Browsers have no Zstandard for scripts, but Python's is in the WebAssembly file.
function unpack(module, packed) {
  const size = new DataView(packed.buffer, packed.byteOffset).getUint32(0, true);
  const [from, to] = [module._malloc(packed.length), module._malloc(size)];
  module.HEAPU8.set(packed, from);
  const unpacked = module._ZSTD_decompress(to, size, from + 4, packed.length - 4);
  const content = module.HEAPU8.slice(to, to + size);
  module._free(from);
  module._free(to);
  if (unpacked !== size) throw new Error("a file of the site is damaged");
  return content;
}

function filesOf(pack) {
  let end = pack.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, end)));
  return index.map(([name, size]) => [name, pack.subarray(end, (end += size))]);
}

// `read` gives a pack at once, since an import cannot wait. Returns how to open a page.
export async function boot({ load, create }, { names, snapshot, data, read }) {
  const header = new Uint8Array(HEADER);
  let module;

  // Pyodide would copy 30 MB, half of them zeros. It gets only the header, and reads that after this.
  async function createPyodideModule(settings) {
    module = await create(Object.assign(settings, { INITIAL_MEMORY: MEMORY }));
    const fresh = module.HEAPU8.slice(0, BLOCK * BLOCKS);
    const parts = Object.fromEntries(filesOf(unpack(module, snapshot)));
    parts.leftOut.forEach((out, index) => out && parts.fixed.set(fresh.subarray(index * BLOCK, (index + 1) * BLOCK), index * BLOCK));
    module.HEAPU8.set(parts.fixed);
    module.HEAPU8.set(parts.heap, HEAP);
    header.set(parts.header);
    new Uint32Array(header.buffer)[1] = HEADER; // where the memory would start
    return module;
  }

  const python = await load({ _loadSnapshot: header, createPyodideModule });
  const add = (packed) => install(python.FS, filesOf(unpack(module, packed)));
  add(data);
  python.pyimport("cardlib.hosts.live.packs").wake(names.join(" "), (name) => add(read(name)));
  return python.pyimport("cardlib.hosts.live.page").Page;
}
