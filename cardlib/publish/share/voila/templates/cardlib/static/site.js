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

// The site's first page leads on in the language that the visitor last read, or else in their browser's.
// Many browsers are in English only by default, so that does not overrule the site's own language.
(() => {
  const KEY = "cardlib.language";
  const homes = [...document.querySelectorAll('link[rel="alternate"]')];
  try {
    if (!("forward" in document.documentElement.dataset)) return localStorage.setItem(KEY, document.documentElement.lang);
    const spoken = navigator.language.split("-")[0];
    const wanted = localStorage.getItem(KEY) ?? (spoken === "en" ? null : spoken);
    const home = homes.find(({ hreflang }) => hreflang === wanted);
    if (home) location.replace(home.href);
  } catch {
    // As above.
  }
})();
