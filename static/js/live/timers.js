// The timers as they will be once the waiting taps arrive. For display only: the server decides.
// A tap whose reply was lost is in the server's state already, so none may count twice.
import { formatNumber, language, readNumber } from "../numbers.js";
import * as store from "./store.js";

export const unitOf = (currency) => (store.read("choices")?.without_cents.includes(currency) ? 100 : 1);

export function walletOf(fields) {
  const { wallets = [] } = store.read("choices") ?? {};
  return wallets.find(({ uuid }) => uuid === fields.wallet) ?? wallets[0];
}

/** A share, markup or rate as exact text, such as "12.5". Undefined if it is blank or no number. */
export function decimalOf(fields, name) {
  const mark = (1.5).toLocaleString(fields.language ?? language)[1];
  const read = readNumber((fields[name] ?? "").replace(/[% ]+$/, ""), mark);
  return read?.value.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 14 });
}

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
  finish: (timer, { cents, bounties = 0 }) => Object.assign(timer, { state: "finished", cash_out: cents + bounties }),
  discard: (timer) => (timer.state = "deleted"),
};

/** A waiting start's backers, and its line of terms as sessions_log/live/funding.py will write it. */
function fundingOf(fields) {
  const percent = decimalOf(fields, "percent");
  const markup = decimalOf(fields, "meant_markup") ?? decimalOf(fields, "markup") ?? "1";
  const share = percent && `${fields.backer} ${formatNumber(+percent, { maximumFractionDigits: 4 })}%`;
  const tickets = fields.kind === "tournament" ? store.read("choices")?.tickets : null;
  const ticket = tickets?.find(({ uuid }) => uuid === fields.ticket);
  const terms = [walletOf(fields)?.terms, share, ticket?.terms].filter(Boolean).join(" · ");
  return { terms, backers: percent ? [{ kind: "sold", percent, markup }] : [] };
}

function started({ fields, cents, title, currency }) {
  const money = { currency, buy_in: cents, entry: cents, expenses: 0, bounties: 0, rebuys: [] };
  const { kind, name, venue } = fields;
  const clock = { state: "running", played: 0, since: fields.at };
  return { uuid: fields.timer, title, kind, name, venue, start: fields, ...clock, ...money, ...fundingOf(fields) };
}

/** The timers, newest first, with those that a waiting tap finishes. */
export function sessions() {
  const all = store.read("state")?.timers;
  if (!all) return [];
  for (const tap of store.taps()) {
    const timer = all.find(({ uuid }) => uuid === tap.fields.timer);
    if (timer) CHANGES[tap.fields.action]?.(timer, tap);
    else if (tap.fields.action === "start") all.unshift(started(tap));
  }
  return all.filter(({ state }) => state !== "deleted");
}

/** The unfinished timers, with bagged ones last. */
export function timers() {
  return sessions()
    .filter(({ state }) => state !== "finished")
    .sort((a, b) => (a.state === "bagged") - (b.state === "bagged"));
}

export const timerOf = (uuid) => timers().find((timer) => timer.uuid === uuid);
/** Seconds since the timer last started or resumed, or 0 if it is stopped. */
export const currentPeriod = (timer) => (timer.state === "running" ? Math.max(0, store.now() - timer.since) : 0);
export const isOvernight = (timer) => currentPeriod(timer) >= store.read("state").overnight;
export const usualAmount = (timer, kind) =>
  timer.rebuys.findLast((rebuy) => rebuy.kind === kind)?.amount ?? timer.entry;
