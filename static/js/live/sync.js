// Sends the waiting taps and entries until the server has answered each. It spots repeats by id.
import { sendWaiting, waitingEntries } from "./entries.js";
import { GIVE_UP_AFTER, csrfToken, fetchInTime } from "./network.js";
import * as store from "./store.js";
import { setup } from "./words.js";

const SLOW_AFTER = 1000; // ms
const LONGEST_WAIT = 15_000;
const MOST_TAPS = 50;

/** Fires "change", "applied" with each tap, and "saved" with what to say of a session or an entry. */
export const connection = Object.assign(new EventTarget(), { status: "unknown" }); // up, down, expired
let [busy, again, retry, wait] = [false, false, 0, 1000];

function report(status) {
  connection.status = status;
  connection.dispatchEvent(new Event("change"));
}

/** The taps to send. One with an unanswered question holds back itself and its timer's later taps. */
function sendable() {
  const held = new Set();
  return store.taps().filter(({ fields, question }) => {
    if (question) held.add(fields.timer);
    return !held.has(fields.timer);
  });
}

export const hasWaiting = () => sendable().length + waitingEntries().length > 0;
const announce = (text, edit, card) =>
  connection.dispatchEvent(new CustomEvent("saved", { detail: { text, edit, card } }));

function request(player, taps) {
  const url = `${setup.sync}?stamp=${store.read("choices")?.stamp ?? ""}`;
  if (!taps.length) return fetchInTime(url);
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const body = JSON.stringify({ player, taps: taps.map(({ fields }) => fields) });
  return fetchInTime(url, { method: "POST", headers, body });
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
      connection.dispatchEvent(new CustomEvent("applied", { detail: tap }));
      if (said)
        announce(`${tap.title}. ${said}`, `/sessions/${tap.fields.timer}/`, `/card/?session=${tap.fields.timer}`);
    }
  }
  return (await sendWaiting(announce)) ? "up" : "down";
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
  else if (hasWaiting()) retry = setTimeout(sync, wait);
}
