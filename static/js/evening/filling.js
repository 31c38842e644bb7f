// Fills lines from earlier tournaments: by name, or a whole day's. It never replaces what was typed.
import { csrfToken, fetchInTime } from "../live/network.js";
import { currencyIn, currencyOfLine, field, form, isUsed, lines, nameOf } from "./lines.js";

const known = JSON.parse(form.dataset.known); // latest first
const filled = new WeakSet(); // the controls whose value came from here

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .trim()
    .replace(/\s+/g, " ");
const isSame = (one, other) => folded(one) === folded(other);

function typed(line, name) {
  const control = field(line, name);
  return control && !filled.has(control) ? control.value.trim() : "";
}

function fill(line, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = field(line, name);
    if (!control || typed(line, name)) continue;
    control.value = value;
    filled.add(control);
  }
}

/** The latest tournament of this name that fits the line, at the evening's site if there is one. */
function match(line) {
  const [name, venue, wallet] = [field(line, "name").value.trim(), typed(line, "venue"), typed(line, "wallet")];
  const fits = known.filter(
    (each) =>
      name && isSame(each.name, name) && (!venue || isSame(each.venue, venue)) && (!wallet || each.wallet === wallet),
  );
  return fits.find((each) => isSame(each.venue, form.elements.venue.value)) ?? fits[0];
}

const lastWalletAt = (venue) => known.find((each) => venue && isSame(each.venue, venue))?.wallet;

/** Blank for a site that is new, or is the evening's own. */
function walletAt(venue) {
  return isSame(venue, form.elements.venue.value) ? "" : (lastWalletAt(venue) ?? "");
}

function followName(line) {
  const { buy_in = "", venue = "", wallet = walletAt(typed(line, "venue")) } = match(line) ?? {};
  const hasAmounts = ["buy_in", "cash_out", "bounties"].some((name) => typed(line, name));
  // A name must not move amounts that are already typed into another currency.
  const wouldMove = hasAmounts && currencyIn(typed(line, "wallet") || wallet) !== currencyOfLine(line);
  fill(line, wouldMove ? { buy_in: "" } : { buy_in, venue, wallet });
}

function followSite(line) {
  const [found, before] = [match(line), currencyOfLine(line)];
  fill(line, { wallet: found?.wallet ?? walletAt(typed(line, "venue")) });
  if (found || currencyOfLine(line) !== before) fill(line, { buy_in: found?.buy_in ?? "" });
}

/** A filled price is an amount in one currency, and goes if the line's wallet has another. */
function followWallet(line) {
  const { value } = field(line, "buy_in");
  const isStillRight = ({ name, buy_in, wallet }) =>
    isSame(name, field(line, "name").value) && buy_in === value && currencyIn(wallet) === currencyOfLine(line);
  if (!known.some(isStillRight)) fill(line, { buy_in: "" });
}

form.addEventListener("input", ({ target }) => {
  const line = target.closest(".tournament");
  if (!line) return;
  filled.delete(target);
  ({ name: followName, venue: followSite, wallet: followWallet })[nameOf(target)]?.(line);
});

// The evening's site picks its wallet as a line's does, until one is picked or a line is typed.
const { venue: site, wallet: picker } = form.elements;
if (picker) {
  const offered = picker.value;
  const follow = () => lines.some(isUsed) || (picker.value = lastWalletAt(site.value) ?? offered);
  site.addEventListener("input", follow);
  picker.addEventListener("input", () => site.removeEventListener("input", follow));
}

// Typing then replaces a filled value, on a phone as after Tab.
form.addEventListener("focusin", ({ target }) => filled.has(target) && target.select?.());

const repeat = form.elements.repeat;

function labelRepeat() {
  const [days, labels] = [JSON.parse(repeat.dataset.days), JSON.parse(repeat.dataset.labels)];
  const { value, valueAsDate } = form.elements.date;
  repeat.hidden = !value || (value >= days[0] && !days.includes(value)); // only the server knows older days
  if (valueAsDate) repeat.querySelector("span").textContent = labels[(valueAsDate.getUTCDay() + 6) % 7];
}

async function fillFromLastWeek() {
  if (repeat.hasAttribute("aria-busy")) return;
  const body = new URLSearchParams(new FormData(form));
  body.set("repeat", "1");
  body.set("csrfmiddlewaretoken", csrfToken());
  body.delete("player"); // or a lapsed login would keep this as a form to save
  repeat.setAttribute("aria-busy", "true");
  const answer = await fetchInTime(location.pathname, { method: "POST", body, headers: { Accept: "application/json" } })
    .then((reply) => reply.json())
    .catch(() => ({ lines: [], said: repeat.dataset.failed }));
  repeat.removeAttribute("aria-busy");
  const blank = lines.filter((line) => !isUsed(line));
  answer.lines.slice(0, blank.length).forEach((values, at) => fill(blank[at], values));
  document.querySelector("#filled .notice").textContent = answer.said;
  form.dispatchEvent(new Event("input"));
}

if (repeat) {
  repeat.type = "button";
  repeat.addEventListener("click", fillFromLastWeek);
  form.elements.date.addEventListener("input", labelRepeat);
  labelRepeat();
}
