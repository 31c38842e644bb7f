// What to say of a stop-loss, from the server's last state and the taps still waiting.
// sessions_log/live/stop_loss.py sends the figures, and says the same without JavaScript.
import { netOf, passed } from "./rules.js";
import * as store from "./store.js";
import { decimalOf, sessions, unitOf, walletOf } from "./timers.js";
import { money } from "./words.js";

/** The day and rate that the server will give a session whose start is still waiting. */
function expected(start, playersZone) {
  const timeZone = start.zone && start.zone !== "UTC" ? start.zone : playersZone;
  const day = new Date(start.at * 1000).toLocaleDateString("sv", { timeZone }); // Sweden writes 2026-01-31
  return { day, rate: decimalOf(start, "rate") ?? walletOf(start)?.rate };
}

/** A sentence for each stop-loss that this timer is past, or "" if there is none. */
export function mention(uuid) {
  const { stop_loss: known, currency: home } = store.read("state") ?? {};
  if (!known) return "";
  const losses = Object.entries(known.days).map(([day, cents]) => ({ day, cents }));
  for (const session of sessions().filter((each) => !known.counted.includes(each.uuid))) {
    const { day, rate } = known.timers[session.uuid] ?? expected(session.start, known.zone);
    const used = session.currency === home ? "1" : rate;
    if (!used) continue; // never 1:1. It counts once the player has given a rate.
    const cents = -netOf(session, unitOf(session.currency), used, unitOf(home));
    losses.push({ day, cents, isOwn: session.uuid === uuid && session.state !== "finished" });
  }
  const own = losses.find(({ isOwn }) => isOwn);
  const others = losses.filter(({ isOwn }) => !isOwn);
  return Object.entries(own ? passed(known.limits, own, others) : {})
    .map(([name, cents]) => {
      const amounts = { loss: cents, limit: known.limits[name] };
      return known.sentences[name].replace(/%\((\w+)\)s/g, (_, key) => money(amounts[key], home));
    })
    .join(" ");
}
