// Enter and the arrows move between lines, and Ctrl+Enter saves.
import { submit } from "../site.js";
import { field, form, isCrossedOut, lines, nameOf } from "./lines.js";

/** While a name is half typed, the arrows pick from its suggestions. */
function isSuggesting({ list, value }) {
  const names = value && list ? [...list.options].map((option) => option.value.toLowerCase()) : [];
  return !names.includes(value.toLowerCase()) && names.some((name) => name.includes(value.toLowerCase()));
}

function lineAfter(line, step) {
  const at = lines.indexOf(line);
  const ahead = step > 0 ? lines.slice(at + 1) : lines.slice(0, at).reverse();
  return ahead.find((each) => !isCrossedOut(each));
}

form.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault(); // or it would also press the button that has the focus
    return submit(form);
  }
  if (!target.matches("input, select") || event.isComposing) return;
  const line = target.closest(".tournament");
  const hasArrows = line && target.matches("input") && !isSuggesting(target);
  const step = { Enter: 1, ...(hasArrows && { ArrowDown: 1, ArrowUp: -1 }) }[key];
  if (!step) return;
  event.preventDefault();
  // A phone has no Tab, so there Enter goes along the line first.
  if (key === "Enter" && line && matchMedia("(pointer: coarse)").matches) {
    const along = { name: field(line, "buy_in").value ? "cash_out" : "buy_in", buy_in: "cash_out" }[nameOf(target)];
    if (along) return field(line, along).focus();
  }
  const next = lineAfter(line, step);
  if (!next) return;
  next.hidden = false;
  // Someone who gives one line's place is likely to give the next one's.
  if (line && target.closest("details")) next.querySelector("details").open = true;
  field(next, key === "Enter" ? "name" : nameOf(target)).focus();
});
