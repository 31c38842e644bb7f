// Sends the waiting taps until the server has answered each. It knows a repeat by its id.
import * as store from "./store.js";

const GIVE_UP_AFTER = 10_000; // a connection that hangs is no connection
const SLOW_AFTER = 1000;
const LONGEST_WAIT = 15_000;
const MOST_TAPS = 50;

/** Fires "change", and "applied" with each tap that the server took. */
export const link = Object.assign(new EventTarget(), { status: "unknown" }); // up, down, expired
let [busy, again, retry, wait] = [false, false, 0, 1000];

function report(status) {
  link.status = status;
  link.dispatchEvent(new Event("change"));
}

/** A tap with a question holds up the later ones of its timer. */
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
  // A phone that slept before it read the reply learns nothing of its clock from it.
  const receivedAt = Date.now() - sentAt < GIVE_UP_AFTER ? Date.now() : null;
  if (reply.status === 409) reply = await request(player, []); // to learn who is logged in now
  if (store.read("player") !== player || store.read("leaving")) return "unknown";
  if (reply.status === 401) {
    store.forgetLog();
    return "expired";
  }
  if (!reply.ok) return "down";
  const { answers, state, choices } = await reply.json();
  store.remember(state, receivedAt);
  if (choices) store.write("choices", choices);
  for (const [id, { question, said }] of Object.entries(answers)) {
    const tap = store.tap(id);
    if (tap && question) store.keep({ ...tap, question });
    else if (tap) {
      store.drop(id);
      link.dispatchEvent(new CustomEvent("applied", { detail: { tap, said } }));
    }
  }
  return "up";
}

export async function sync() {
  if (busy) return void (again = true);
  clearTimeout(retry);
  [busy, again] = [true, false];
  const slow = setTimeout(() => link.status !== "expired" && report("down"), SLOW_AFTER);
  const status = await exchange().catch(() => "down");
  clearTimeout(slow);
  busy = false;
  report(status);
  wait = status === "up" ? 1000 : Math.min(LONGEST_WAIT, wait * 2);
  if (again) sync();
  else if (sendable().length) retry = setTimeout(sync, wait);
}
