// Presses that the player did not mean.
import { root } from "./view.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
let [lastClick, acted] = [null, null];

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** The click under way has made a tap. */
export function noteTap() {
  acted = lastClick;
}

/** The second half of a double tap would rebuy again, end the pause, or press what took the button's place. */
export function ignoreDoubleTaps() {
  const check = (event) => {
    lastClick = event.detail ? { x: event.clientX, y: event.clientY, at: Date.now(), stamp: event.timeStamp } : null;
    if (!lastClick || !acted) return;
    // Either clock can mislead: one stops while the phone sleeps, and the other can be set back.
    const gap = Math.max(lastClick.at - acted.at, lastClick.stamp - acted.stamp);
    const distance = Math.hypot(lastClick.x - acted.x, lastClick.y - acted.y);
    if (gap < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels) swallow(event);
  };
  addEventListener("click", check, true);
}

/** A popover lets the tap that closes it through to whatever is behind, which may be Rebuy. */
export function shieldBehindSheets() {
  let isBehind = false;
  const note = ({ target }) => (isBehind = !target.closest(".sheet") && [...root.querySelectorAll(".sheet")].some((sheet) => sheet.offsetHeight));
  const check = (event) => {
    if (isBehind && event.detail) swallow(event);
    isBehind = false;
  };
  addEventListener("pointerdown", note, true);
  addEventListener("click", check, true);
}
