// Ignores presses that the player did not mean.
import { root } from "./view.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
let [lastClick, lastTap] = [null, null];

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Record that the current click made a tap. */
export function noteTap() {
  lastTap = lastClick;
}

/** The second half of a double tap would rebuy again, end the pause, or press what took the button's place. */
export function ignoreDoubleTaps() {
  const check = (event) => {
    lastClick = event.detail ? { x: event.clientX, y: event.clientY, at: Date.now(), stamp: event.timeStamp } : null;
    if (!lastClick || !lastTap) return;
    // Either clock can mislead: one stops while the phone sleeps, and the other can be set back.
    const gap = Math.max(lastClick.at - lastTap.at, lastClick.stamp - lastTap.stamp);
    const distance = Math.hypot(lastClick.x - lastTap.x, lastClick.y - lastTap.y);
    if (gap < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels) swallow(event);
  };
  addEventListener("click", check, true);
}

/** A popover lets the tap that closes it through to whatever is behind, which may be Rebuy. */
export function ignoreTapsBehindSheets() {
  let isBehind = false;
  const note = ({ target }) =>
    (isBehind = !target.closest(".sheet") && [...root.querySelectorAll(".sheet")].some((sheet) => sheet.offsetHeight));
  const check = (event) => {
    if (isBehind && event.detail) swallow(event);
    isBehind = false;
  };
  addEventListener("pointerdown", note, true);
  addEventListener("click", check, true);
}
