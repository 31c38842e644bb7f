// Runs the timers, and sends waiting entries, on a logged-in player's pages.
// Without it, or localStorage, the timers' forms just post.
import { language } from "../numbers.js";
import { mention } from "./stop_loss.js";
import * as store from "./store.js";
import { connection, hasWaiting, sync } from "./sync.js";
import { answer, discard, fieldsOf, record, validateAmounts } from "./taps.js";
import { ignoreDoubleTaps, noteTap, ignoreTapsBehindSheets } from "./stray_taps.js";
import { timers } from "./timers.js";
import { draw, drawResult, root, showNotice } from "./view.js";
import { setup, words } from "./words.js";

const POLL_EVERY = 30_000; // ms; picks up changes from other devices
const pageState = JSON.parse(root.dataset.state); // null on the offline page
const BUYS = ["rebuy", "add_on"];
let lastPress = {};

function press(fields) {
  const tap = record(fields);
  noteTap();
  const { id, action, timer } = tap.fields;
  const opposite = {
    start: { action: "discard" },
    rebuy: { action: "undo", target: id },
    add_on: { action: "undo", target: id },
  }[action];
  const undo =
    opposite &&
    (() => {
      if (tap.fields.resumes) record({ timer, action: "pause" });
      press({ timer, ...opposite });
    });
  const needsNoNotice = tap.question || ["pause", "resume"].includes(action);
  const caution = BUYS.includes(action) && mention(timer);
  showNotice(needsNoNotice ? "" : action === "bag" ? words.bagged : tap.label, { undo, caution });
  lastPress = { id, undo, caution };
  changed();
}

/** With the server's reply, a rebuy may turn out to pass a stop-loss: another device played too. */
function onApplied({ detail: { fields, label } }) {
  if (fields.id !== lastPress.id || lastPress.caution || !BUYS.includes(fields.action)) return;
  const caution = mention(fields.timer);
  if (caution) showNotice(label, { undo: lastPress.undo, caution });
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
    if (isDoubleTap || !validateAmounts(form, fields)) return event.preventDefault();
    press(fields); // if the store is full this throws, and the form is posted instead
    event.preventDefault();
    form.dataset.started = event.timeStamp;
    form.reset();
    if (form.closest("[popover]")?.isConnected) form.closest("[popover]").hidePopover?.();
    if (fields.action === "start" && root.matches(".page")) scrollTo({ top: 0 });
  } else if (form.getAttribute("action")?.startsWith(setup.logOut)) {
    if (store.unsent() && !confirm(words.logOut)) return event.preventDefault();
    store.taps().forEach(({ fields }) => store.removeTap(fields.id));
    store.entries().forEach(({ id }) => store.removeEntry(id));
    store.clearState();
    store.write("leaving", true);
  } else if (location.pathname === setup.deleteAccount && form.closest("main")) {
    store.write("leaving", true); // if the deletion is refused, the next page clears this
  }
}

function onSaved({ detail: { text, edit, card } }) {
  showNotice(text, { edit, card });
  // The figures on the dashboard or the log have just changed.
  if (pageState && document.querySelector(".filters") && document.querySelector("#results:not(:has(:checked))")) {
    window.htmx?.ajax("GET", location.href, { target: "#results", select: "#results", swap: "outerHTML" });
  }
}

/** The server names in a cookie an entry that it saved from a plain post. */
function dropSavedEntry() {
  const id = document.cookie.match(/(?:^|; )saved_entry=([^;]*)/)?.[1];
  if (!id) return;
  store.removeEntry(id);
  document.cookie = "saved_entry=; path=/; max-age=0";
}

function start() {
  dropSavedEntry();
  ignoreDoubleTaps();
  if (root.popover !== undefined) ignoreTapsBehindSheets();
  if (pageState) {
    const [load] = performance.getEntriesByType("navigation");
    const sinceReply = load ? performance.now() - load.responseStart : 0;
    store.remove("leaving");
    store.saveState(pageState, Date.now() - sinceReply);
    connection.status = store.unsent() ? "unknown" : "up";
  } else {
    if (store.now() > store.read("state")?.expires) store.clearState();
    import("./offline.js");
  }
  if (document.querySelector("[data-start] :is(.backer, .ticket)")) import("./funding.js");
  // Another tab logged out, or someone else logged in: reload, to hide this player's data.
  const player = store.read("player");
  const redraw = () => (store.read("player") === player ? draw() : location.reload());
  const poll = () => document.hidden || sync();

  document.addEventListener("submit", onSubmit, true);
  root.addEventListener("input", ({ target: { form } }) => form?.matches(".finish") && drawResult(form));
  root.addEventListener("click", ({ target }) => {
    if (target.matches("[data-seen]") || (target.matches("[data-drop]") && confirm(words.drop))) {
      store.removeEntry(target.closest("[data-entry]").dataset.entry);
      draw();
    }
    if (!target.matches("[data-discard]") || !confirm(words.discard)) return;
    discard(store.tap(target.form.dataset.id));
    changed();
  });
  connection.addEventListener("change", redraw);
  connection.addEventListener("applied", onApplied);
  connection.addEventListener("saved", onSaved);
  addEventListener("storage", ({ key }) => key?.endsWith("probe") || redraw());
  addEventListener("pageshow", ({ persisted }) => persisted && redraw());
  addEventListener("online", poll);
  document.addEventListener("visibilitychange", poll);
  setInterval(() => document.hidden || redraw(), 1000);
  setInterval(() => (timers().length || hasWaiting() || root.matches(".page")) && poll(), POLL_EVERY);
  if (root.matches(".dock")) {
    new ResizeObserver(() =>
      document.documentElement.style.setProperty("--dock-height", `${root.offsetHeight}px`),
    ).observe(root);
  }
  draw();
  if (hasWaiting() || !pageState || pageState.stamp !== store.read("choices")?.stamp) sync();
}

async function install() {
  for (const note of document.querySelectorAll("[data-insecure]")) note.hidden = isSecureContext;
  await navigator.serviceWorker.register(`${setup.worker}?language=${language}`);
  await navigator.serviceWorker.ready;
  document.querySelector("[data-ready]")?.removeAttribute("hidden");
  if (root.matches(".page") || matchMedia("(display-mode: standalone)").matches) store.askToPersist();
}

if (store.isUsable()) {
  start();
  if (pageState) install().catch(() => {}); // plain HTTP, or a private window: online only
}
