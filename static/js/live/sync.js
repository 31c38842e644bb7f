// Sends the waiting taps until the server has answered each. The server spots repeats by id.
import * as store from "./store.js";

const GIVE_UP_AFTER = 10_000; // ms; a request that hangs counts as offline
const SLOW_AFTER = 1000;
const LONGEST_WAIT = 15_000;
const MOST_TAPS = 50;

/** Fires "change", and "applied" with each tap that the server accepted. */
export const connection = Object.assign(new EventTarget(), { status: "unknown" }); // up, down, expired
let [busy, again, retry, wait] = [false, false, 0, 1000];

function report(status) {
  connection.status = status;
  connection.dispatchEvent(new Event("change"));
}

/** The taps to send. One with an unanswered question holds back itself and its timer's later taps. */
export function sendable() {
  const held = new Set();
  return store.taps().filter(({ fields, question }) => {
    if (question) held.add(fields.timer);
    return !held.has(fields.timer);
  });
}

function request(player, taps) {
  const url = `${document.getElementById("timers").dataset.sync}?stamp=${store.read("choices")?.stamp ?? ""}`;
  const options = { cache: "no-store", signal: AbortSignal.timeout(GIVE_UP_AFTER) };
  if (!taps.length) return fetch(url, options);
  // Read at each try, since logging in again changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const body = JSON.stringify({ player, taps: taps.map(({ fields }) => fields) });
  return fetch(url, { ...options, method: "POST", headers, body });
}

async function exchange() {
  const [player, taps] = [store.read("player"), sendable().slice(0, MOST_TAPS)];
  const sentAt = Date.now();
  let reply = await request(player, taps);
  if (reply.status === 403) {
    reply = await request(player, []); // for a new CSRF cookie
    if (reply.ok) reply = await request(player, taps);
  }
  // If the phone slept before reading the reply, the time is no use for the clock's offset.
  const receivedAt = Date.now() - sentAt < GIVE_UP_AFTER ? Date.now() : null;
  if (reply.status === 409) reply = await request(player, []); // to learn who is logged in now
  if (store.read("player") !== player || store.read("leaving")) return "unknown";
  if (reply.status === 401) {
    store.clearState();
    return "expired";
  }
  if (!reply.ok) return "down";
  const { answers, state, choices } = await reply.json();
  store.saveState(state, receivedAt);
  if (choices) store.write("choices", choices);
  for (const [id, { question, said }] of Object.entries(answers)) {
    const tap = store.tap(id);
    if (tap && question) store.saveTap({ ...tap, question });
    else if (tap) {
      store.removeTap(id);
      connection.dispatchEvent(new CustomEvent("applied", { detail: { tap, said } }));
    }
  }
  return "up";
}

export async function sync() {
  if (busy) return void (again = true);
  clearTimeout(retry);
  [busy, again] = [true, false];
  const slow = setTimeout(() => connection.status !== "expired" && report("down"), SLOW_AFTER);
  const status = await exchange().catch(() => "down");
  clearTimeout(slow);
  busy = false;
  report(status);
  wait = status === "up" ? 1000 : Math.min(LONGEST_WAIT, wait * 2);
  if (again) sync();
  else if (sendable().length) retry = setTimeout(sync, wait);
}
