/** The second half of a double tap must not land on whatever the first half brought up. */

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 40;
let last = { at: 0, x: 0, y: 0, touch: false };
let guarded: typeof last | undefined;

addEventListener(
  "pointerdown",
  ({ timeStamp, clientX, clientY, pointerType }) => {
    last = { at: timeStamp, x: clientX, y: clientY, touch: pointerType === "touch" };
  },
  true,
);

function swallow(event: MouseEvent) {
  if (!guarded || event.timeStamp - guarded.at > DOUBLE_TAP_MS) return;
  const near = Math.hypot(last.x - guarded.x, last.y - guarded.y) < FINGER_PX;
  if (last !== guarded && near && (last.touch || event.detail > 1)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("mousedown", swallow, true);
addEventListener("click", swallow, true);

/** Call it from a tap that acts. */
export function ignoreSecondTap() {
  guarded = last;
}
