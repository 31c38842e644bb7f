// Shows the rate field only for a wallet in another currency, with the default rate as its hint.
import { enhance } from "./site.js";

export function currencyOf(form) {
  const currencies = JSON.parse(form.dataset.currencies ?? "{}");
  return (
    currencies[form.elements.wallet?.value] ??
    form.elements.currency?.value.toUpperCase() ??
    Object.values(currencies)[0]
  );
}

enhance("[data-rate]", (box) => {
  const form = box.closest("form");
  const input = box.querySelector("input");
  const note = Object.assign(document.createElement("p"), { className: "help" });
  box.firstElementChild.append(note);
  const key = () => `${currencyOf(form)} ${form.elements.date.value}`;
  const stored = box.dataset.stored ? { [key()]: JSON.parse(box.dataset.stored) } : {};
  let [shown, currency] = [null, currencyOf(form)];

  async function show() {
    if (shown === key()) return;
    const asked = (shown = key());
    if (currency !== currencyOf(form)) input.value = "";
    currency = currencyOf(form);
    box.hidden = currency === box.dataset.home;
    if (box.hidden) return;
    const query = new URLSearchParams({ currency, date: form.elements.date.value });
    const known =
      stored[asked] ??
      (await fetch(`${box.dataset.rate}?${query}`)
        .then((reply) => reply.json())
        .catch(() => ({})));
    if (asked !== shown) return;
    input.placeholder = known.value ?? "";
    note.textContent = known.note ?? "";
  }
  form.addEventListener("input", show);
  show();
});
