// The offline page, shown in place of any page when there is no signal. It reads only the store.
import { pageOf } from "./entries.js";
import { draw as drawFunding } from "./funding.js";
import * as store from "./store.js";
import { connection } from "./sync.js";
import { draw as drawTimers, fromTemplate, makePostable } from "./view.js";

const find = (selector) => document.querySelector(selector);

function gameForm(game) {
  const form = fromTemplate("game");
  makePostable(form);
  form.querySelector("b").textContent = game.title;
  form.querySelector("small").textContent = game.venue;
  form.querySelector(".terms").textContent = game.terms ?? "";
  form.querySelector("label span").textContent = game.unit;
  form.elements["tap-amount"].defaultValue = game.amount;
  for (const [name, value] of Object.entries(game.fields)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: `tap-${name}`, value }));
  }
  return form;
}

let drawn;

function draw() {
  const known = Boolean(store.read("state"));
  const found = ["up", "expired"].includes(connection.status);
  find("[data-found]").hidden = !found;
  find("[data-lost]").hidden = found || !known;
  find("[data-unknown]").hidden = found || known;
  find("[data-start]").hidden = !known;
  find("[data-kept]").hidden =
    !known || !store.entries().some(({ state, page }) => state === "draft" && page.startsWith(`${pageOf(location)}#`));

  const { games = [], wallets = [], backers } = store.read("choices") ?? {};
  if (drawn === (drawn = JSON.stringify([games, wallets, backers]))) return;
  find("[data-games]").replaceChildren(...games.map(gameForm));
  find("[data-games]").hidden = !games.length;
  find("#backer-names").replaceChildren(...(backers ?? []).map((name) => new Option("", name)));
  drawTimers();
  drawFunding();
  if (games.length) find("details.new-game").open = false;
  const select = find("select[name=tap-wallet]");
  select.replaceChildren(...wallets.map(({ title, uuid }) => new Option(title, uuid)));
  select.parentElement.hidden = wallets.length < 2;
}

find("[data-reload]").addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});
connection.addEventListener("change", draw);
addEventListener("storage", draw);
draw();
