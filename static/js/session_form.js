// The session form: the net as one types, the big blind from the stakes, and one-tap games.
import { bigBlindOf, formatMoney, formatNumber, partOf, readAmount } from "./numbers.js";
import { currencyOf } from "./rate.js";
import { fill } from "./site.js";

const form = document.querySelector("[data-session]");
const fields = form.elements;
const net = form.querySelector("[data-net]");
const inAll = form.querySelector("[data-in-all]");

const withoutPercentSign = ({ name, value }) => (name.endsWith("-percent") ? value.replace("%", "") : value);
const number = (input) => (input.value.trim() ? readAmount(withoutPercentSign(input)) : null);
const cents = (input) => (number(input) === null ? null : Math.round(number(input) * 100));
const typed = (amount) =>
  formatNumber(amount, { useGrouping: false, minimumFractionDigits: amount % 1 ? 2 : 0, maximumFractionDigits: 2 });
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The lines of one kind, less those being removed. Each is a function from a name to its field. */
function lines(kind) {
  return [...form.querySelectorAll(`[data-part=${kind}]`)]
    .map((line) => (name) => line.querySelector(`[name$="-${name}"]`))
    .filter((line) => !line("remove").checked);
}

// This mirrors sessions_log/rules; the saved figure is the server's.
function netFromBacker(line, buyIn, cashOut) {
  const part = (amount) => partOf(amount, number(line("percent")), currencyOf(form));
  const isSwap = line("kind").value === "swap";
  return part(isSwap ? cents(line("their_cash_out")) : buyIn * (number(line("markup")) ?? 1)) - part(cashOut);
}

function showNet() {
  const [, figure, aside] = net.children;
  const [first, cash, result] = [fields.buy_in, fields.cash_out, fields.result].map(cents);
  const isTournament = fields.kind.value === "tournament";
  const won = isTournament ? [fields.bounties, ...lines("tickets_won").map((line) => line("face_value"))] : [];
  const buyIn = first + sum(lines("rebuys").map((line) => cents(line("amount"))));
  const cashOut = cash + sum(won.map(cents));
  const table = (first !== null && cash !== null ? cashOut - buyIn : (result ?? NaN)) - cents(fields.expenses);
  const unnamed = fields.unnamed_staking ? cents(fields.unnamed_staking) : 0;
  const own = table + unnamed + sum(lines("backers").map((line) => netFromBacker(line, buyIn, cashOut)));
  const money = (amount) => formatMoney(amount / 100, currencyOf(form), { signDisplay: "exceptZero" });
  const isKnown = Number.isFinite(own);
  figure.textContent = isKnown ? money(own) : "–";
  figure.className = own > 0 ? "win" : own < 0 ? "loss" : "";
  aside.textContent = isKnown && own !== table ? `${net.dataset.table} ${money(table)}` : "";
  inAll.hidden = !(buyIn > first);
  inAll.textContent = inAll.dataset.inAll.replace("{}", () => formatMoney(buyIn / 100, currencyOf(form)));
  const isForeign = form.querySelector("[data-rate]")?.hidden === false;
  fields.buy_in.placeholder = fields.cash_out.placeholder = isForeign ? currencyOf(form) : "";
  if (first !== null && cash === null && result === null) aside.textContent = net.dataset.open;
}

function nameCashOut() {
  fields.cash_out.labels[0].textContent = fields.cash_out.closest(".money").dataset[fields.kind.value];
}

function showBigBlind() {
  const read = bigBlindOf(fields.stakes.value);
  fields.big_blind.placeholder = read ? typed(read) : "";
  return read;
}

function showUsualGame() {
  for (const button of form.querySelectorAll("[data-game]")) {
    const game = button.dataset;
    const same =
      game.kind === fields.kind.value &&
      game.where === fields.where.value &&
      game.venue === fields.venue.value &&
      game.name === fields.game.value &&
      (game.kind !== "cash" || game.stakes === fields.stakes.value);
    button.setAttribute("aria-pressed", same);
  }
}

function pickGame(game) {
  for (const name of ["kind", "where", "venue", "stakes", "wallet"]) {
    if (name in game) fields[name].value = game[name];
  }
  const bigBlind = game.bigBlind / 100;
  fields.big_blind.value = bigBlind && bigBlind !== showBigBlind() ? typed(bigBlind) : "";
  fill(fields.game, game.name);
  fields.buy_in.focus();
}

function addLine(button) {
  const template = button.closest(".parts").querySelector("template");
  const key = [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(template.dataset.key, key));
  template.previousElementSibling.querySelector("input").focus();
}

function reEnter() {
  const [entries, buyIn] = [number(fields.entries) || 1, cents(fields.buy_in)];
  if (buyIn) fill(fields.buy_in, typed(Math.round((buyIn / entries) * (entries + 1)) / 100));
  fill(fields.entries, entries + 1);
}

// At 2 a.m., a session that started at 22:00 started yesterday.
let dateIsGuessed = "new" in form.dataset && fields.date.value === form.dataset.today;
function guessDate() {
  const clock = { timeZone: fields.time_zone.value, hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
  const soon = new Date(Date.now() + 3600e3).toLocaleTimeString("en", clock);
  const date = new Date(form.dataset.today);
  if (soon >= "01:00" && fields.start_time.value > soon) date.setUTCDate(date.getUTCDate() - 1);
  fields.date.value = date.toISOString().slice(0, 10);
}

form.addEventListener("input", ({ target }) => {
  if (showBigBlind() && target === fields.stakes) fields.big_blind.value = "";
  if (target === fields.date) dateIsGuessed = false;
  if (target === fields.start_time && dateIsGuessed) guessDate();
  nameCashOut();
  showUsualGame();
  showNet();
});
form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-game]")) pickGame(button.dataset);
  if (button?.matches("[data-add-part]")) addLine(button);
  if (button?.matches("[data-re-enter]")) reEnter();
});
// After Back, the browser refills notes and tags. Unfold them, so that they are not saved unseen.
window.addEventListener("pageshow", () =>
  setTimeout(() => {
    for (const field of form.querySelectorAll("details :is(textarea, input[type=text])")) {
      if (field.value !== field.defaultValue) field.closest("details").open = true;
    }
  }),
);
showBigBlind();
nameCashOut();
showUsualGame();
showNet();
