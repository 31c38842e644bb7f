// The backer and the ticket in the Timer page's start forms.
import * as store from "./store.js";
import { connection } from "./sync.js";
import { decimalOf, sessions } from "./timers.js";

const section = document.querySelector("[data-start]");
const field = (form, name) => form.elements[`tap-${name}`];

/** The held tickets, less those that a waiting start has spent. */
function tickets() {
  const starts = sessions().filter(({ start, kind }) => start && kind === "tournament");
  const spent = starts.map(({ start }) => start.ticket);
  return (store.read("choices").tickets ?? []).filter(({ uuid }) => !spent.includes(uuid));
}

function drawTickets(select) {
  // A ticket that is chosen stays, even if it has gone: the server asks about it.
  if (select.value) return;
  const { form } = select;
  const fits = ({ wallets }) =>
    form.matches(".other-game") ||
    (field(form, "kind").value === "tournament" && wallets.includes(field(form, "wallet").value));
  const offered = tickets().filter(fits);
  const [money, ...shown] = select.options;
  if (String(shown.map(({ value }) => value)) !== String(offered.map(({ uuid }) => uuid)))
    select.replaceChildren(money, ...offered.map(({ title, uuid }) => new Option(title, uuid)));
  select.closest("label").hidden = !offered.length;
}

export function draw() {
  const choices = store.read("choices");
  if (!choices) return;
  section.querySelectorAll("[name=tap-ticket]").forEach(drawTickets);
  for (const fold of section.querySelectorAll(".backer:not([open])")) fold.hidden = !choices.backers;
}

/** In a new game, a ticket fills what is blank, and picks a wallet that it can pay in. */
function useTicket(form) {
  const ticket = tickets().find(({ uuid }) => uuid === field(form, "ticket").value);
  if (!ticket) return;
  for (const name of ["name", "amount"]) {
    const input = field(form, name);
    if (["", input.dataset.filled].includes(input.value)) input.value = input.dataset.filled = ticket[name];
  }
  const wallet = field(form, "wallet");
  if (wallet && !ticket.wallets.includes(wallet.value)) wallet.value = ticket.wallets[0];
}

/** Shows errors now, as offline the server's could be hours late. */
function validateBacker(fold) {
  const inputs = ["backer", "percent", "markup"].map((name) => fold.querySelector(`[name=tap-${name}]`));
  const [backer, percent, markup] = inputs.map(({ value }) => value.trim());
  const within = (text, { dataset: { least, most } }) => {
    const decimal = decimalOf({ text }, "text");
    return /^\d+(\.\d{1,4})?$/.test(decimal) && +decimal >= least && +decimal <= most;
  };
  const valid = [backer, within(percent, inputs[1]), !markup || (!markup.includes("%") && within(markup, inputs[2]))];
  const isWanted = backer || percent || markup;
  inputs.forEach((input, index) => input.setCustomValidity(isWanted && !valid[index] ? input.dataset.problem : ""));
}

section.addEventListener("input", ({ target }) => {
  if (target.closest(".backer")) validateBacker(target.closest(".backer"));
  else if (target.matches(".other-game [name=tap-ticket]")) useTicket(target.form);
});
section.addEventListener("invalid", ({ target }) => target.closest(".backer")?.setAttribute("open", ""), true);
section.addEventListener("reset", ({ target }) => {
  target.querySelector(".backer")?.removeAttribute("open");
  setTimeout(draw); // the fields are emptied after this event
});
connection.addEventListener("change", draw);
addEventListener("storage", draw);
draw();
