// Turns a press of a timer's button into a tap in the store, with its time and its own id.
import { language, readAmount } from "../numbers.js";
import { netOf, stakingOf } from "./rules.js";
import * as store from "./store.js";
import { isOvernight, timerOf, unitOf, walletOf } from "./timers.js";
import { formatTime, money, signed, words } from "./words.js";

const STOPS = ["pause", "bag", "finish"];

/** crypto.randomUUID is missing over plain HTTP. */
export function newId() {
  const random = () => crypto.getRandomValues(new Uint8Array(1))[0];
  return "10000000-1000-4000-8000-100000000000".replace(/[018]/g, (digit) =>
    (digit ^ (random() & (15 >> (digit / 4)))).toString(16),
  );
}

export function fieldsOf(form, button) {
  const entries = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  const mine = entries.filter(([name]) => name.startsWith("tap-") && name !== "tap-token");
  return Object.fromEntries(mine.map(([name, value]) => [name.slice("tap-".length), value]));
}

/** A typed amount in cents: 0 if blank, and NaN if the server would refuse it. */
export function centsOf(text = "") {
  const value = text.trim() ? readAmount(text) : 0;
  const cents = Math.round(value * 100);
  return value >= 0 && cents < 1e12 && Number(value.toPrecision(15)) === cents / 100 ? cents : NaN;
}

/** In cents, the player's own net and the result before backers. Null if an amount is not valid. */
export function resultOf(timer, fields) {
  const finished = { ...timer, cash_out: centsOf(fields.amount) + centsOf(fields.bounties) };
  if (Number.isNaN(finished.cash_out)) return null;
  const unit = unitOf(timer.currency);
  const net = netOf(finished, unit);
  return { net, table: net - stakingOf(finished, unit) };
}

function currencyOf(fields) {
  return timerOf(fields.timer)?.currency ?? walletOf(fields)?.currency ?? store.read("state").currency;
}

/** Whether the amounts are valid. Shows errors now, as offline the server's could be hours late. */
export function validateAmounts(form, fields) {
  const currency = currencyOf(fields);
  for (const input of form.querySelectorAll("[data-sum]")) {
    const cents = centsOf(input.value);
    const strayCents = cents % unitOf(currency);
    const problem = Number.isNaN(cents) ? words.badAmount : input.required && !input.value.trim() ? words.noAmount : "";
    input.setCustomValidity(problem || (strayCents ? words.noCents.replace("%s", currency) : ""));
    input.addEventListener("input", () => input.setCustomValidity(""), { once: true });
  }
  return form.reportValidity();
}

function titleOf({ kind, name, stakes, game, venue }) {
  const what = kind === "tournament" ? name || game : `${stakes} ${game}`.trim();
  return [what, venue].filter(Boolean).join(" · ") || words[kind];
}

function labelOf(fields, timer, currency) {
  const label = words.actions[fields.action];
  if (!("amount" in fields)) return label;
  const amount = `${label}: ${money(centsOf(fields.amount) + centsOf(fields.bounties), currency)}`;
  if (fields.resumes) return `${amount} · ${words.actions.resume}`;
  if (fields.action !== "finish") return amount;
  return `${amount} · ${words.net} ${signed(resultOf(timer, fields).net, currency)}`;
}

export function record(typed) {
  const [id, last, timer] = [newId(), store.taps().at(-1), timerOf(typed.timer)];
  const at = Math.max(Math.round(store.now()), last?.fields.at ?? 0);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  const fields = { timer: id, ...typed, id, at, zone, language };
  if (timer && timer.state !== "running") fields.resting_since = timer.since;
  if (fields.action !== "rebuy" || timer?.state !== "paused") delete fields.resumes;
  const currency = currencyOf(fields);
  const title = timer?.title ?? (fields.action === "start" ? titleOf(fields) : "");
  const tap = { fields, order: (last?.order ?? 0) + 1, cents: centsOf(fields.amount), currency, title };
  tap.bounties = centsOf(fields.bounties);
  tap.label = labelOf(fields, timer, currency);
  if (STOPS.includes(fields.action) && isOvernight(timer)) {
    const text = words.leftRunning.replace("%(since)s", formatTime(timer.since, { month: "short", day: "numeric" }));
    Object.assign(tap, { since: timer.since, question: { needs: "ended", text } });
  }
  store.saveTap(tap);
  return tap;
}

export function answer(tap, answers) {
  const fields = { ...tap.fields, ...answers };
  // Sent in UTC, since the server may not know the name of this device's time zone.
  const ended = fields.ended && !fields.played_through ? new Date(fields.ended) : null;
  if (ended) fields.ended = ended.toISOString();
  const answered = { ...tap, endedAt: ended && ended / 1000, fields, question: null };
  if (answers.wallet) {
    answered.currency = walletOf(fields).currency;
    answered.label = labelOf(fields, null, answered.currency);
  }
  store.saveTap(answered);
}

/** Remove a waiting tap. Removing a start also removes its timer's other taps. */
export function discard({ fields: { id, action, timer } }) {
  const dependent = action === "start" ? store.taps().filter(({ fields }) => fields.timer === timer) : [];
  [id, ...dependent.map(({ fields }) => fields.id)].forEach(store.removeTap);
}
