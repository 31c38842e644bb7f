// The timers as they will be once the waiting taps arrive. For display only: the server decides.
// A tap whose reply was lost is in the server's state already, so none may count twice.
import * as store from "./store.js";

function stop(timer, { fields, endedAt }, state) {
  if (fields.at < timer.since) return;
  if (timer.state === "running") {
    const end = Math.min(endedAt ?? fields.at, fields.at);
    timer.played += Math.max(0, end - timer.since);
    timer.since = end;
  }
  timer.state = state;
}

function resume(timer, { fields }) {
  if (timer.state !== "running" && fields.at >= timer.since)
    Object.assign(timer, { state: "running", since: fields.at });
}

function buy(timer, { fields, cents }) {
  if (timer.rebuys.some(({ id }) => id === fields.id)) return;
  timer.rebuys.push({ id: fields.id, kind: fields.action, amount: cents });
  timer.buy_in += cents;
  if (fields.resumes) resume(timer, { fields });
}

const CHANGES = {
  rebuy: buy,
  add_on: buy,
  undo(timer, { fields }) {
    const index = timer.rebuys.findIndex(({ id }) => id === fields.target);
    if (index >= 0) timer.buy_in -= timer.rebuys.splice(index, 1)[0].amount;
  },
  pause: (timer, tap) => stop(timer, tap, "paused"),
  bag: (timer, tap) => stop(timer, tap, "bagged"),
  resume,
  finish: (timer) => (timer.state = "finished"),
  discard: (timer) => (timer.state = "finished"),
};

function started({ fields, cents, title, currency }) {
  const money = { currency, buy_in: cents, entry: cents, expenses: 0, bounties: 0, rebuys: [] };
  const { kind, name, venue } = fields;
  return { uuid: fields.timer, title, kind, name, venue, state: "running", played: 0, since: fields.at, ...money };
}

/** The unfinished timers, newest first, with bagged ones last. */
export function timers() {
  const all = store.read("state")?.timers;
  if (!all) return [];
  for (const tap of store.taps()) {
    const timer = all.find(({ uuid }) => uuid === tap.fields.timer);
    if (timer) CHANGES[tap.fields.action]?.(timer, tap);
    else if (tap.fields.action === "start") all.unshift(started(tap));
  }
  return all
    .filter(({ state }) => state !== "finished")
    .sort((a, b) => (a.state === "bagged") - (b.state === "bagged"));
}

export const timerOf = (uuid) => timers().find((timer) => timer.uuid === uuid);
/** Seconds since the timer last started or resumed, or 0 if it is stopped. */
export const currentPeriod = (timer) => (timer.state === "running" ? Math.max(0, store.now() - timer.since) : 0);
export const isOvernight = (timer) => currentPeriod(timer) >= store.read("state").overnight;
export const usualAmount = (timer, kind) =>
  timer.rebuys.findLast((rebuy) => rebuy.kind === kind)?.amount ?? timer.entry;
