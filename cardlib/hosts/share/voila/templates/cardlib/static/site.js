// The light or dark theme: the system's, until the visitor chooses.
(() => {
  const root = document.documentElement;
  const KEY = "cardlib.theme";
  let chosen = null;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // Blocked storage only means that the choice is not remembered.
  }
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => (root.dataset.clTheme = chosen ?? (system.matches ? "dark" : "light"));
  system.addEventListener("change", apply);
  apply();

  document.addEventListener("click", (event) => {
    const menu = document.querySelector(".cl-header details");
    if (menu && !menu.contains(event.target)) menu.open = false;
    if (event.target.id !== "cl-theme") return;
    chosen = root.dataset.clTheme === "dark" ? "light" : "dark";
    apply();
    try {
      localStorage.setItem(KEY, chosen);
    } catch {
      // As above.
    }
  });
})();
