// Our localStorage: the player, the server's last state, and the taps and entries not yet saved.
// A tap is one press of a timer's button, such as start, rebuy or finish.
// An entry is what was typed into a form: see entries.js.
// Each has a key of its own, so that two tabs never overwrite each other's.
const PREFIX = "pokerroll.";
const TAP = "tap.";
const ENTRY = "entry.";
const OFFSET_STEP = 15; // seconds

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

const names = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));

/** The waiting taps, oldest first. A tap is {fields, order, label, question, ...what the page shows}. */
export function taps() {
  return names()
    .filter((name) => name.startsWith(TAP))
    .map(read)
    .filter(Boolean)
    .sort((a, b) => a.order - b.order);
}
export const tap = (id) => read(TAP + id);
export const saveTap = (tap) => write(TAP + tap.fields.id, tap);
export const removeTap = (id) => remove(TAP + id);

/** The entries, oldest first. */
export function entries() {
  return names()
    .filter((name) => name.startsWith(ENTRY))
    .map(read)
    .filter(Boolean)
    .sort((a, b) => a.at - b.at);
}
export const entry = (id) => read(ENTRY + id);
export const saveEntry = (entry) => write(ENTRY + entry.id, entry);
export const removeEntry = (id) => remove(ENTRY + id);

/** How many taps and entries the player has asked to save, and the server does not have. */
export const unsent = () => taps().length + entries().filter(({ state }) => ["waiting", "held"].includes(state)).length;

/** Ask the browser not to evict our storage when the disk is short. Firefox asks the player. */
export const askToPersist = () => navigator.storage?.persist?.();

/** For when the login has ended: remove what the server sent, but keep the taps and entries. */
export function clearState() {
  ["state", "choices"].forEach(remove);
}

export function clearAll() {
  names().forEach(remove);
}

/** Store the server's state, and its clock's offset from `receivedAt`, which is by this device's. */
export function saveState(state, receivedAt) {
  if (read("player") !== state.player) clearAll();
  write("player", state.player);
  const staleBy = read("state")?.now - state.now;
  if (staleBy > 0 && staleBy < 60) return;
  // Rounded, so that a slow reply does not give an accurate clock an offset.
  const offset =
    receivedAt === null
      ? read("state")?.offset
      : Math.round((state.now - receivedAt / 1000) / OFFSET_STEP) * OFFSET_STEP;
  write("state", { ...state, offset });
}

/** The server's time, in epoch seconds. */
export function now() {
  const state = read("state");
  return Math.max(state?.now ?? 0, Date.now() / 1000 + (state?.offset ?? 0));
}
