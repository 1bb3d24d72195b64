// What JupyterLab expects of a prebuilt extension, written by hand so that there is no build step.
{
  const autorun = new URL("autorun.js", document.currentScript.src).href;
  (window._JUPYTERLAB ??= {})["cardlib-autorun"] = {
    init() {},
    async get() {
      const module = await import(autorun);
      return () => ({ __esModule: true, default: module.default });
    },
  };
}
