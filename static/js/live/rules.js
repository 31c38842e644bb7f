// Mirrors money.py, staking.py and stop_loss.py in sessions_log/rules, for use with no signal.
// One table of cases tests both. Amounts are cents, and `unit` is the currency's smallest.

/** `cents` times decimals that are given as text, with halves away from zero. Floats miss ties. */
function times(cents, decimals, unit) {
  let [top, bottom] = [BigInt(Math.abs(cents)), BigInt(unit)];
  for (const decimal of decimals) {
    const [whole, fraction = ""] = decimal.split(".");
    top *= BigInt(whole + fraction);
    bottom *= 10n ** BigInt(fraction.length);
  }
  return Math.sign(cents) * Number((2n * top + bottom) / (2n * bottom)) * unit;
}

/** What backers and swaps pay the player, less what they get. An open session has no `cash_out`. */
export function stakingOf({ buy_in, cash_out, backers = [], unnamed_staking = 0 }, unit) {
  return backers.reduce((sum, { kind, percent, markup, their_cash_out }) => {
    const part = (cents, ...more) => times(cents, [percent, "0.01", ...more], unit);
    const pays = kind === "sold" ? part(buy_in, markup) : part(cash_out === undefined ? 0 : their_cash_out);
    return sum + pays - part(cash_out ?? 0);
  }, unnamed_staking);
}

/** The player's own net, with all that is in play counted as lost. Each amount is converted once. */
export function netOf(session, unit, rate = "1", rateUnit = unit) {
  const { cash_out = 0, buy_in, expenses = 0 } = session;
  const amounts = [cash_out, -buy_in, -expenses, stakingOf(session, unit)];
  return amounts.reduce((sum, cents) => sum + times(cents, [rate], rateUnit), 0);
}

/** The loss for each limit that it exceeds, by the limit's name. A loss is {day, cents}. */
export function passed(limits, session, others) {
  const thatDay = others.filter(({ day }) => day === session.day).reduce((sum, { cents }) => sum + cents, 0);
  const losses = Object.entries({ session: session.cents, day: session.cents + thatDay });
  return Object.fromEntries(losses.filter(([name, cents]) => limits[name] && cents > limits[name]));
}
