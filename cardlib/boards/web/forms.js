// The forms of stock controls below a board: Enter sends one, and its board comes into view.

const BUTTON = ".cl-settings :is(.widget-button, .cl-go)";
const OUTPUT = ".cl-output, .jp-OutputArea-output";
// Time for a stock field to send its text, which it does on Enter.
const TYPING_MS = 300;
let pressed = null;

function enter(event) {
  if (event.key !== "Enter" || event.repeat || !event.target.matches?.(".cl-settings input[type=text]")) return;
  const button = event.target.closest(".cl-settings").querySelector(BUTTON);
  setTimeout(() => button?.click(), TYPING_MS);
}

function notePress(event) {
  pressed = event.target.closest?.(BUTTON);
  // A field also sends its text on losing the focus, which a button in Safari does not take.
  const field = pressed?.closest(".cl-settings").querySelector("input:focus");
  field?.blur();
  field?.focus({ preventScroll: true }); // to mend a typing error
}

// The controls stop their events from bubbling.
addEventListener("keydown", enter, true);
addEventListener("click", notePress, true);

// True once after each press of a button in this board's forms.
export function wasSetUp(board) {
  if (!pressed || pressed.closest(OUTPUT) !== board.closest(OUTPUT)) return false;
  pressed = null;
  return true;
}
