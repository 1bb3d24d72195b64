// What JupyterLab expects of a prebuilt extension, written by hand so that there is no build step.
{
  const dealer = new URL("dealer.js", document.currentScript.src).href;
  (window._JUPYTERLAB ??= {})["cardlib-dealer"] = {
    init() {},
    async get() {
      const module = await import(dealer);
      return () => ({ __esModule: true, default: module.default });
    },
  };
}
