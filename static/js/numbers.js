// Numbers as people type them, for previews only: the server reads every amount again.
// This mirrors notation/numbers.py and stakes.py, and one table of spellings tests both.
export const language = document.documentElement.lang;
const decimalMark = (1.5).toLocaleString(language)[1];

const UNIT = "(?:[A-Z]{0,3}\\$|[€£¥₩₹₱₽₺₪฿₮]|[A-Z]{3,4})";
const NUMBER = new RegExp(`^([-+]?) ?${UNIT}? ?([-+]?) ?([0-9.,](?:[0-9.,' ]*[0-9.,])?) ?(MIL|K|M)? ?${UNIT}?$`);
const WHOLE = /^(?:[0-9]*|[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})$/;
const EXPONENTS = { K: 3, MIL: 3, M: 6 };

/** {value, ambiguous}, or null for what is not a number. */
export function readNumber(typed, mark = decimalMark) {
  const text = typed.replace(/[−–]/g, "-").replace(/\s/g, " ").replace(/’/g, "'").trim().toUpperCase();
  const bracketed = /^\(.*\)$/.test(text);
  const found = text.length <= 40 && NUMBER.exec(bracketed ? text.slice(1, -1) : text);
  if (!found) return null;
  const [, before, after, digits, scale] = found;
  const sign = before + after + (bracketed ? "-" : "");
  const ambiguous = /^[1-9][0-9]{0,2}[.,][0-9]{3}$/.test(digits);
  const last = Math.max(digits.lastIndexOf("."), digits.lastIndexOf(","));
  const hasFraction = ambiguous ? digits[last] === mark : last >= 0 && digits.indexOf(digits[last]) === last;
  const [whole, fraction] = hasFraction ? [digits.slice(0, last), digits.slice(last + 1)] : [digits, ""];
  if (sign.length > 1 || !(whole || fraction) || !WHOLE.test(whole) || /\D/.test(fraction)) return null;
  const value = Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}0e${EXPONENTS[scale] ?? 0}`);
  return { value, ambiguous };
}

/** An amount, which may be a sum such as 300+200. NaN if it cannot be read. */
export function readAmount(typed) {
  return typed
    .replace(/(\d) ?\+/g, "$1\n")
    .split("\n")
    .reduce((sum, term) => sum + (readNumber(term)?.value ?? NaN), 0);
}

const GAME = "(?:NLHE|NLH|NL|PLO|PL)";
const BLIND = "(?:[A-Z]{0,2}\\$|[€£¥])? ?[.,]?\\d[\\d.,]*(?:[KPC]\\b|¢)? ?[$€£]?";
const BLINDS = new RegExp(`(?:^|[^A-Z\\d])(${BLIND}(?: ?[/-] ?${BLIND})+)`);
const BLINDS_WITH_X = new RegExp(`(?:^|[^A-Z\\d])(${BLIND}) ?X ?(${BLIND})(?![.,]?[A-WYZ\\d])`);
const BUY_IN_NAME = new RegExp(`\\b${GAME} ?(\\d+K?)\\b|\\b(\\d+K?) ?${GAME}\\b`);

export function bigBlindOf(stakes) {
  const text = stakes
    .toUpperCase()
    .replace(/\bPLO[4568]\b/g, "")
    .replace(new RegExp(`(${GAME})(?=[\\d.,]+ ?/)`, "g"), "$1 ");
  const blinds = BLINDS.exec(text);
  if (blinds) return readBlind(blinds[1].split(/[/-]/)[1]);
  const name = BUY_IN_NAME.exec(text);
  if (name) return readNumber(name[1] ?? name[2])?.value / 100 || null;
  const by = BLINDS_WITH_X.exec(text);
  const [small, big] = by ? by.slice(1).map(readBlind) : [];
  return small && small <= big && big / small < 3.0001 ? big : null;
}

function readBlind(text) {
  const blind = text.trim().replace(/[.,]+$/, "");
  const inCents = /[PC¢]$/.test(blind);
  return readNumber(inCents ? blind.slice(0, -1) : blind)?.value / (inCents ? 100 : 1) || null;
}

export function formatNumber(value, options = {}) {
  return value.toLocaleString(language, options).replace("-", "−");
}

/** An amount (not cents). Wallets may hold units that Intl has never heard of, such as USDT. */
export function formatMoney(value, currency, options = {}) {
  if (/^[A-Z]{3}$/.test(currency)) return formatNumber(value, { style: "currency", currency, ...options });
  const plain = formatNumber(value, { minimumFractionDigits: 2, maximumFractionDigits: 2, ...options });
  return plain.replace(/^[+−]?/, (sign) => `${sign}${currency}\u00a0`);
}

/** `percent` of `cents`, rounded to the currency's smallest unit, as sessions_log/rules/staking.py does. */
export function partOf(cents, percent, currency) {
  const unit = /[.,]00/.test(formatMoney(1, currency)) ? 1 : 100;
  return Math.round((cents * percent) / 100 / unit + 1e-7) * unit;
}
