// What this device keeps: whose it is, what the server last said, and the taps that wait.
// Each tap has a key of its own, so that two tabs never overwrite each other's.
const PREFIX = "pokerroll.";
const TAP = "tap.";
const STEP = 15; // seconds

export function isUsable() {
  try {
    write("probe", 1);
    remove("probe");
    return true;
  } catch {
    return false;
  }
}

export function read(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}
export const write = (name, value) => localStorage.setItem(PREFIX + name, JSON.stringify(value));
export const remove = (name) => localStorage.removeItem(PREFIX + name);

const names = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));

/** In the order of tapping. A tap is {fields, order, label, question, ...what the page shows}. */
export function taps() {
  return names().filter((name) => name.startsWith(TAP)).map(read).filter(Boolean).sort((a, b) => a.order - b.order);
}
export const tap = (id) => read(TAP + id);
export const keep = (tap) => write(TAP + tap.fields.id, tap);
export const drop = (id) => remove(TAP + id);

/** The login has ended: nothing is shown until it is renewed, but the taps still wait. */
export function forgetLog() {
  ["state", "choices"].forEach(remove);
}

export function forgetAll() {
  names().forEach(remove);
}

/** `receivedAt` is by this device's clock, which may be wrong: the difference corrects each tap. */
export function remember(state, receivedAt) {
  if (read("player") !== state.player) forgetAll();
  write("player", state.player);
  const overtakenBy = read("state")?.now - state.now;
  if (overtakenBy > 0 && overtakenBy < 60) return;
  // In whole steps, so that a slow reply does not put a right clock wrong.
  const offset = receivedAt === null ? read("state")?.offset : Math.round((state.now - receivedAt / 1000) / STEP) * STEP;
  write("state", { ...state, offset });
}

/** The server's time, in epoch seconds. */
export function now() {
  const state = read("state");
  return Math.max(state?.now ?? 0, Date.now() / 1000 + (state?.offset ?? 0));
}
