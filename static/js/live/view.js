// Draws the timers and their notices. Elements are changed in place, so typing is never disturbed.
import { openForm } from "./entries.js";
import { csrfToken } from "./network.js";
import * as store from "./store.js";
import { connection } from "./sync.js";
import { fieldsOf, newId, resultOf } from "./taps.js";
import { currentPeriod, isOvernight, timerOf, timers, usualAmount } from "./timers.js";
import { duration, formatTime, localDateTime, money, signed, typed, words } from "./words.js";

const BLANK = "00000000-0000-0000-0000-000000000000";
export const root = document.getElementById("timers");
const find = (selector) => root.querySelector(selector);
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function fromTemplate(name, uuid = BLANK) {
  const holder = document.createElement("template");
  holder.innerHTML = document.querySelector(`template[data-for=${name}]`).innerHTML.replaceAll(BLANK, uuid);
  return document.importNode(holder.content.firstElementChild, true);
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Make `list` hold one element for each item, reusing those it has. Returns the elements. */
function syncChildren(list, attribute, items, keyOf, make) {
  const keys = items.map(keyOf);
  for (const child of [...list.children]) if (!keys.includes(child.getAttribute(attribute))) child.remove();
  return items.map((item, index) => {
    const element = [...list.children].find((child) => child.getAttribute(attribute) === keys[index]) ?? make(item);
    element.setAttribute(attribute, keys[index]);
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
    return element;
  });
}

/** A blank's form has no address or tokens. It needs them to post itself if the store is full. */
export function makePostable(form) {
  const csrf = { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() };
  form.append(create("input", csrf));
  form.elements["tap-token"].value = newId();
  form.setAttribute("action", root.dataset.action);
}

function newTimer(timer) {
  const element = fromTemplate("timer", timer.uuid);
  element.querySelectorAll("form").forEach(makePostable);
  return element;
}

/** The stable, backers and ticket. Most timers have none, so the blank has no place for them. */
function drawTerms(element, terms = "") {
  for (const before of element.querySelectorAll(".about [data-show=title], .sheet header")) {
    if (before.nextElementSibling?.matches(".terms")) setText(before.nextElementSibling, terms);
    else if (terms) before.after(create("span", { className: "terms", textContent: terms }));
  }
}

function drawTimer(element, timer) {
  const last = timer.rebuys.at(-1);
  const amounts = {
    buy_in: timer.buy_in,
    rebuy: usualAmount(timer, "rebuy"),
    add_on: usualAmount(timer, "add_on"),
    last: last?.amount ?? 0,
  };
  const texts = { title: timer.title, clock: duration(timer.played + currentPeriod(timer)) };
  for (const slot of element.querySelectorAll("[data-show]")) {
    setText(slot, texts[slot.dataset.show] ?? money(amounts[slot.dataset.show], timer.currency));
  }
  for (const input of element.querySelectorAll("[data-usual]")) input.value = typed(amounts[input.dataset.usual]);
  element.querySelector("[name=tap-bounties]").defaultValue = timer.bounties ? typed(timer.bounties) : "";
  drawTerms(element, timer.terms);
  Object.assign(element.dataset, { state: timer.state, kind: timer.kind });
  element.toggleAttribute("data-overnight", isOvernight(timer));
  element.querySelector("[name=tap-target]").value = last?.id ?? "";
  element.querySelector("[value=undo]").hidden = !last;
}

export function drawResult(form) {
  const fields = fieldsOf(form);
  const timer = timerOf(fields.timer);
  const result = timer && fields.amount.trim() && resultOf(timer, fields);
  const output = form.querySelector("output");
  if (!result) return output.replaceChildren();
  const { net, table } = result;
  const tone = net > 0 ? "win" : net < 0 ? "loss" : "even";
  output.replaceChildren(`${words.net} `, create("b", { className: tone, textContent: signed(net, timer.currency) }));
  if (table !== net)
    output.append(" ", create("small", { textContent: `${words.table} ${signed(table, timer.currency)}` }));
}

const describeTap = (tap) => [formatTime(tap.fields.at), tap.label, tap.title].filter(Boolean).join(" · ");

function newQuestion(tap) {
  const { needs, text, link: address, answers = [] } = tap.question;
  const form = fromTemplate("question");
  form.dataset.id = tap.fields.id;
  for (const part of form.querySelectorAll("[data-needs]")) if (part.dataset.needs !== needs) part.remove();
  const button = ({ label, name, value }, index) =>
    create("button", { textContent: label, name: `tap-${name}`, value, className: index ? "" : "primary" });
  form.querySelector("[data-discard]").before(...answers.map(button));
  form.querySelector("b").textContent = `${describeTap(tap)}.`;
  form.querySelector("span").textContent = text;
  Object.assign(form.querySelector("a"), { href: address ?? "", hidden: !address });
  if (root.matches(".page")) requestAnimationFrame(() => form.scrollIntoView({ block: "nearest" }));
  if (needs === "ended")
    Object.assign(form.elements["tap-ended"], {
      max: localDateTime(tap.fields.at),
      min: tap.since ? localDateTime(tap.since) : "",
    });
  return form;
}

const describeEntry = (entry) => `${formatTime(entry.at)} · ${entry.title}`;

function newEntryNote(entry) {
  const note = fromTemplate(entry.state);
  note.dataset.entry = entry.id;
  note.querySelector("[data-title]").textContent = `${entry.title}.`;
  note.querySelector("[data-problem]").textContent = entry.problem;
  note.querySelector("a")?.setAttribute("href", `${entry.url}#entry-${entry.id}`);
  // A link to this same page would only change its fragment.
  note
    .querySelector("a")
    ?.addEventListener(
      "click",
      () => entry.url === location.pathname + location.search && setTimeout(() => location.reload()),
    );
  return note;
}

function drawNotes() {
  // Once the login has ended, only the number of taps and entries shows.
  const all = store.taps();
  const shown = store.read("state") ? all : [];
  const asked = shown.filter(({ question }) => question);
  syncChildren(find("[data-questions]"), "data-key", asked, (tap) => tap.fields.id + tap.question.text, newQuestion);
  const waiting = shown.filter(({ question }) => !question);
  const entries = store.entries().filter(({ id }) => id !== openForm.id); // the form speaks for its own
  const inState = (...states) => (store.read("state") ? entries.filter(({ state }) => states.includes(state)) : []);
  syncChildren(
    find("[data-entries]"),
    "data-key",
    inState("held", "saved"),
    ({ id, problem }) => id + problem,
    newEntryNote,
  );
  const lines = [
    ...waiting.map((tap) => [tap.fields.id, describeTap(tap)]),
    ...inState("waiting").map((entry) => [entry.id, describeEntry(entry)]),
  ];
  const line = ([, textContent]) => create("li", { textContent });
  syncChildren(find("[data-waiting] ul"), "data-key", lines, ([id]) => id, line);
  const unsent = entries.filter(({ state }) => state === "waiting").length;
  const count = all.length - asked.length + unsent;
  setText(find("[data-waiting] b"), String(count));
  find("[data-waiting]").hidden = !count || (connection.status === "up" && !asked.length && !unsent);
  find("[data-expired]").hidden = connection.status !== "expired";
}

export function draw() {
  const all = timers();
  syncChildren(find(".list"), "data-timer", all, ({ uuid }) => uuid, newTimer).forEach((element, index) =>
    drawTimer(element, all[index]),
  );
  const others = all.filter(({ state }) => state !== "bagged").length - 1;
  find(".others").hidden = others < 1;
  setText(find(".others b"), String(others));
  const resume = document.querySelector("[data-resumes]");
  if (resume) resume.form.hidden = timerOf(resume.dataset.resumes)?.state !== "bagged";
  // Starting a bagged tournament again would count its buy-in twice.
  const bagged = all.filter(({ state }) => state === "bagged");
  for (const form of document.querySelectorAll(".usual-game, .timer-shortcut.starts")) {
    const game = fieldsOf(form);
    form.hidden = bagged.some((timer) => ["kind", "name", "venue"].every((name) => timer[name] === game[name]));
  }
  drawNotes();
}

let fading;

/** Briefly show what just happened, with a way to undo, edit or share it. */
export function showNotice(text, { undo, edit, card, caution } = {}) {
  const note = find("[data-said]");
  note.querySelector("span").textContent = caution ? `${text}. ${caution}` : text;
  note.classList.toggle("success", !caution);
  note.classList.toggle("warning", Boolean(caution));
  Object.assign(note.querySelector("button"), { hidden: !undo, onclick: undo });
  Object.assign(note.querySelector("[data-edit]"), { hidden: !edit, href: edit ?? "" });
  Object.assign(note.querySelector("[data-share]"), { hidden: !card, href: card ?? "" });
  note.hidden = !text;
  clearTimeout(fading);
  fading = setTimeout(() => (note.hidden = true), edit || caution ? 30_000 : 10_000);
}
