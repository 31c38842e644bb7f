// Many tournaments: lines appear as needed, each shows what its fold holds, and the net adds up.
import "./evening/filling.js";
import "./evening/keys.js";
import { controls, currencyOfLine, field, form, isCrossedOut, isUsed, lines, nameOf } from "./evening/lines.js";
import { formatMoney, partOf, readAmount } from "./numbers.js";

const SPARE = 3;
const output = form.querySelector("[data-net]");
const caption = output.querySelector("small");
const { backer, percent, markup } = form.elements; // for those who sell action
const blankCaption = caption.textContent;

function net(line) {
  const read = (name, blank) => {
    const { value } = field(line, name);
    return value.trim() ? readAmount(value) : blank;
  };
  const buyIn = Math.round(100 * read("buy_in", 0) * read("entries", 1));
  const cashOut = Math.round(100 * (read("cash_out", 0) + read("bounties", 0)));
  if (!percent?.value.trim()) return cashOut - buyIn;
  const part = (cents) => partOf(cents, readAmount(percent.value.replace("%", "")), currencyOfLine(line));
  return cashOut - buyIn + part(buyIn * (markup.value.trim() ? readAmount(markup.value) : 1)) - part(cashOut);
}

/** The fold's top names the backer, so that a closed one hides no sale. */
function showShare() {
  const share = percent.value.trim() && `${percent.value.replace("%", "").trim()}%`;
  form.querySelector("[data-share]").textContent = `${backer.value} ${share}`.trim();
}

/** Nothing is saved unseen: the top of a fold lists every value in it. */
function summarise(line) {
  const words = controls(line.querySelector(".extra"))
    .filter(({ value }) => value.trim())
    .map((control) => {
      if (control.matches("select")) return control.selectedOptions[0].text;
      return nameOf(control) === "venue"
        ? control.value
        : `${control.labels[0].textContent.trim()}\u00a0${control.value}`;
    });
  const summary = line.querySelector("summary span");
  // A wallet that is named after its site says both.
  summary.textContent =
    words.filter((each, at) => !words[at + 1]?.startsWith(`${each} (`)).join(" · ") || summary.dataset.blank;
}

/** One net for each currency, since only the server knows the rates. */
function showNet(played) {
  const totals = new Map();
  for (const line of played) totals.set(currencyOfLine(line), (totals.get(currencyOfLine(line)) ?? 0) + net(line));
  const amounts = [...totals.values()];
  const written = [...totals].map(([code, cents]) => formatMoney(cents / 100, code, { signDisplay: "exceptZero" }));
  const figure = output.querySelector("b");
  figure.textContent = (amounts.every(Number.isFinite) && written.join(" · ")) || "–";
  figure.className = amounts.length !== 1 ? "" : amounts[0] > 0 ? "win" : amounts[0] < 0 ? "loss" : "";
  const count = played.length === 1 ? output.dataset.one : output.dataset.many.replace("{}", played.length);
  caption.textContent = played.length ? count : blankCaption;
}

function show() {
  const used = lines.map(isUsed);
  lines.forEach((line, at) => {
    line.hidden = at > used.lastIndexOf(true) + SPARE && !line.contains(document.activeElement);
    line.classList.toggle("blank", !used[at]);
    summarise(line);
  });
  if (backer) showShare();
  showNet(lines.filter((line, at) => used[at] && !isCrossedOut(line)));
}

form.addEventListener("input", show);
show();
