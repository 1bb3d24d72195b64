// Puts cardlib into a Pyodide that has started, in a worker or under Node.js.

// `readNumpy` gives the archive at once, since an import cannot wait. Returns how to open a page.
export function install(python, cardlib, readNumpy) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  const unpack = (archive) => python.unpackArchive(archive, "zip", { extractDir });
  unpack(cardlib);
  python.pyimport("cardlib.publish.live.start").start(() => unpack(readNumpy()));
  return python.pyimport("cardlib.publish.live.page").Page;
}
