// What a page's scripts leave for each other.

interface Window {
  cardlibUnkept?: Map<string, string>;
  cardlibPupil?: Promise<string | undefined>;
}

interface WindowEventMap {
  "cardlib-report": CustomEvent;
}
