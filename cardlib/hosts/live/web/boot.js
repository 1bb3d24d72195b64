// Wakes Python from the snapshot that build/pack.mjs took, in a worker or under Node.js.

export const LIBRARY = "/lib/python3.14";
export const LOCK = { info: { abi_version: "2026_0" }, packages: {} };
// The memory that the WebAssembly file fills, in blocks.
export const BLOCK = 128;
export const BLOCKS = 28_000;

export function install(FS, files) {
  for (const [name, content] of files) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content);
  }
}

const sizeOf = (packed) => new DataView(packed.buffer, packed.byteOffset).getUint32(0, true);

// Browsers have no Zstandard for scripts, but Python's is in the WebAssembly file.
function unpack(module, packed, content = new Uint8Array(sizeOf(packed))) {
  const [from, to] = [module._malloc(packed.length), module._malloc(content.length)];
  module.HEAPU8.set(packed, from);
  const size = module._ZSTD_decompress(to, content.length, from + 4, packed.length - 4);
  content.set(module.HEAPU8.subarray(to, to + content.length));
  module._free(from);
  module._free(to);
  if (size !== content.length) throw new Error("a file of the site is damaged");
  return content;
}

function filesOf(pack) {
  let end = pack.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, end)));
  return index.map(([name, size]) => [name, pack.subarray(end, (end += size))]);
}

// `read` gives a pack at once, since an import cannot wait. Returns how to open a page.
export async function boot({ load, create }, { names, snapshot, data, read }) {
  const whole = new Uint8Array(sizeOf(snapshot));
  const [image, leftOut] = [whole.subarray(0, -BLOCKS), whole.subarray(-BLOCKS)];
  let module;

  // Pyodide reads the image only after this.
  async function createPyodideModule(settings) {
    module = await create(settings);
    const fresh = module.HEAPU8.slice(0, BLOCK * BLOCKS);
    unpack(module, snapshot, whole);
    const memory = image.subarray(new Uint32Array(image.buffer)[1]);
    leftOut.forEach((out, index) => out && memory.set(fresh.subarray(index * BLOCK, (index + 1) * BLOCK), index * BLOCK));
    return module;
  }

  const python = await load({ _loadSnapshot: image, createPyodideModule });
  const add = (packed) => install(python.FS, filesOf(unpack(module, packed)));
  add(data);
  python.pyimport("cardlib.hosts.live.packs").wake(names.join(" "), (name) => add(read(name)));
  return python.pyimport("cardlib.hosts.live.page").Page;
}
