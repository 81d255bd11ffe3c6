/** Ignores the second half of a double tap, which would land on whatever the first brought up. */

const DOUBLE_TAP_MS = 400;
/** The system says what is a double click, and people may set that to be slow. */
const DOUBLE_CLICK_MS = 1000;
const FINGER_PX = 40;

interface Press {
  at: number;
  x: number;
  y: number;
  touch: boolean;
  button: Element | null;
  words: string;
  acted?: boolean;
}

let last: Press | undefined;
/** Whether the last press is the second half of a double tap, if the browser counts it as one. */
let suspect = false;

const buttonAt = (x: number, y: number) =>
  document.elementFromPoint(x, y)?.closest("button") ?? null;

/** What a button says that it will do. */
function wordsOn(button: Element | null) {
  // A plus or minus is meant to be tapped in a row, though its label holds the number that it moves.
  if (button?.closest("[data-repeats]")) return "";
  const label = button?.getAttribute("aria-label") ?? button?.textContent;
  return `${label} ${button?.getAttribute("aria-pressed") ?? button?.getAttribute("aria-expanded")}`;
}

/** Whether a press acted, or left something else in its place: a dialog, or "Stop" for "Start". */
function hadEffect({ acted, button, words, x, y }: Press) {
  return acted || (button !== null && (buttonAt(x, y) !== button || wordsOn(button) !== words));
}

addEventListener(
  "pointerdown",
  ({ timeStamp: at, clientX: x, clientY: y, pointerType }) => {
    const touch = pointerType === "touch";
    const first = last;
    const soon = first && at - first.at < (touch ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS);
    suspect = Boolean(soon && Math.hypot(x - first.x, y - first.y) < FINGER_PX && hadEffect(first));
    const button = buttonAt(x, y);
    last = { at, x, y, touch, button, words: wordsOn(button) };
  },
  true,
);

function swallow(event: MouseEvent) {
  // A click from the keyboard has no count.
  if (suspect && event.detail > (last?.touch ? 0 : 1)) {
    event.preventDefault();
    event.stopPropagation();
    // The third click of three is ignored too.
    if (!last?.touch) ignoreSecondTap();
  }
}

addEventListener("mousedown", swallow, true);
addEventListener("click", swallow, true);

/** Marks the last tap as having acted. Call it when the effect may take a moment to show. */
export function ignoreSecondTap() {
  if (last) last.acted = true;
}
