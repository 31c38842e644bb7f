// The timers on every page of a player's. Without this, or without storage, their forms just post.
import { language } from "../numbers.js";
import * as store from "./store.js";
import { link, sendable, sync } from "./sync.js";
import { answer, discard, fieldsOf, isWellTyped, record } from "./taps.js";
import { ignoreDoubleTaps, noteTap, shieldBehindSheets } from "./thumb.js";
import { timers } from "./timers.js";
import { draw, drawResult, root, say } from "./view.js";
import { words } from "./words.js";

const LOOK_EVERY = 30_000; // for what another device did
const served = JSON.parse(root.dataset.state); // null offline

function press(fields) {
  const tap = record(fields);
  noteTap();
  const { id, action, timer } = tap.fields;
  const opposite = { start: { action: "discard" }, rebuy: { action: "undo", target: id }, add_on: { action: "undo", target: id } }[action];
  const undo = opposite && (() => press({ timer, ...opposite }));
  const speaksForItself = tap.question || ["pause", "resume"].includes(action);
  say(speaksForItself ? "" : action === "bag" ? words.bagged : tap.label, { undo });
  changed();
}

function changed() {
  draw();
  sync();
}

function onSubmit(event) {
  const form = event.target;
  if (form.matches("#timers .tap-question")) {
    event.preventDefault();
    answer(store.tap(form.dataset.id), fieldsOf(form, event.submitter));
    changed();
  } else if (form.matches("[data-tap]") && store.read("state")) {
    const fields = fieldsOf(form, event.submitter ?? form.querySelector("[name=tap-action]"));
    const isDoubleTap = fields.action === "start" && event.timeStamp - form.dataset.started < 1000;
    if (isDoubleTap || !isWellTyped(form, fields)) return event.preventDefault();
    press(fields); // if the store is full this throws, and the form is posted instead
    event.preventDefault();
    form.dataset.started = event.timeStamp;
    form.reset();
    if (form.closest("[popover]")?.isConnected) form.closest("[popover]").hidePopover?.();
    if (fields.action === "start" && root.matches(".page")) scrollTo({ top: 0 });
  } else if (form.getAttribute("action")?.startsWith(root.dataset.logOut)) {
    if (store.taps().length && !confirm(words.logOut)) return event.preventDefault();
    store.taps().forEach(({ fields }) => store.drop(fields.id));
    store.forgetLog();
    store.write("leaving", true);
  } else if (location.pathname === root.dataset.deleteAccount && form.closest("main")) {
    store.write("leaving", true); // if it is refused, the next page takes this back
  }
}

function onApplied({ detail: { tap, said } }) {
  if (!said) return;
  say(`${tap.title}. ${said}`, { edit: `/sessions/${tap.fields.timer}/` });
  // The figures on the dashboard or the log have just changed.
  if (served && document.querySelector(".filters") && document.querySelector("#results:not(:has(:checked))")) {
    window.htmx?.ajax("GET", location.href, { target: "#results", select: "#results", swap: "outerHTML" });
  }
}

function start() {
  ignoreDoubleTaps();
  if (root.popover !== undefined) shieldBehindSheets();
  if (served) {
    const [load] = performance.getEntriesByType("navigation");
    const sinceReply = load ? performance.now() - load.responseStart : 0;
    store.remove("leaving");
    store.remember(served, Date.now() - sinceReply);
    link.status = store.taps().length ? "unknown" : "up";
  } else {
    if (store.now() > store.read("state")?.expires) store.forgetLog();
    import("./offline.js");
  }
  // Another tab logged out, or someone else logged in: this page is not theirs to see.
  const player = store.read("player");
  const redraw = () => (store.read("player") === player ? draw() : location.reload());
  const look = () => document.hidden || sync();

  document.addEventListener("submit", onSubmit, true);
  root.addEventListener("input", ({ target: { form } }) => form?.matches(".finish") && drawResult(form));
  root.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-discard]") || !confirm(words.discard)) return;
    discard(store.tap(target.form.dataset.id));
    changed();
  });
  link.addEventListener("change", redraw);
  link.addEventListener("applied", onApplied);
  addEventListener("storage", ({ key }) => key?.endsWith("probe") || redraw());
  addEventListener("pageshow", ({ persisted }) => persisted && redraw());
  addEventListener("online", look);
  document.addEventListener("visibilitychange", look);
  setInterval(() => document.hidden || redraw(), 1000);
  setInterval(() => (timers().length || root.matches(".page")) && look(), LOOK_EVERY);
  if (root.matches(".dock")) {
    new ResizeObserver(() => document.documentElement.style.setProperty("--dock-height", `${root.offsetHeight}px`)).observe(root);
  }
  draw();
  if (sendable().length || !served || served.stamp !== store.read("choices")?.stamp) sync();
}

async function install() {
  for (const note of document.querySelectorAll("[data-insecure]")) note.hidden = isSecureContext;
  await navigator.serviceWorker.register(`${root.dataset.worker}?language=${language}`);
  await navigator.serviceWorker.ready;
  document.querySelector("[data-ready]")?.removeAttribute("hidden");
}

if (store.isUsable()) {
  start();
  if (served) install().catch(() => {}); // plain HTTP, or a private window: online only
}
