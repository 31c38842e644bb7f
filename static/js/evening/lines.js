// The form for many tournaments, and reading its lines.
import { currencyOf } from "../rate.js";

export const form = document.querySelector(".evening");
export const lines = [...form.querySelectorAll(".tournament")];
const currencies = JSON.parse(form.dataset.currencies);

export const field = (line, name) => line.querySelector(`[name$="-${name}"]`);
export const nameOf = (control) => control.name.replace(/^line\d+-/, "");
export const controls = (line) => [...line.querySelectorAll("input:not([type=checkbox]), select")];
export const isCrossedOut = (line) => field(line, "skip").checked;
export const isUsed = (line) => isCrossedOut(line) || controls(line).some(({ value }) => value.trim());

/** A line with no wallet of its own uses the evening's. */
export const currencyIn = (wallet) => currencies[wallet] ?? currencyOf(form);
export const currencyOfLine = (line) => currencyIn(field(line, "wallet")?.value);
