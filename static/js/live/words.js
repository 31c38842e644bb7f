// The timers' translated messages, and their formats for amounts and times.
import { formatMoney, language } from "../numbers.js";

/** What is the same for every player: the words, and the addresses that the scripts use. */
export const setup = document.querySelector("#timers [data-words]").dataset;
export const words = JSON.parse(setup.words);

export function money(cents, currency, options = {}) {
  const places = cents % 100 ? 2 : 0;
  return formatMoney(cents / 100, currency, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    ...options,
  });
}

export const signed = (cents, currency) => money(cents, currency, { signDisplay: "exceptZero" });

/** An amount for a form field. With no decimals or two, it reads the same in either language. */
export const typed = (cents) =>
  (cents / 100).toLocaleString(language, { useGrouping: false, minimumFractionDigits: cents % 100 ? 2 : 0 });

export function formatTime(moment, day = {}) {
  return new Date(moment * 1000).toLocaleString(language, { ...day, hour: "numeric", minute: "2-digit" });
}

export function duration(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

/** Epoch seconds as the value of a datetime-local field. */
export function localDateTime(moment) {
  const offset = new Date(moment * 1000).getTimezoneOffset() * 60;
  return new Date((moment - offset) * 1000).toISOString().slice(0, 16);
}
