// Keeps what is typed into this page's entry forms, and saves them without leaving the page
// until the server has answered. Without this script, or localStorage, they just post.
// Back and a reload fill an entry in again. A new visit only offers it, as it may be another night's.
import { language } from "../numbers.js";
import { openForm, pageOf, send } from "./entries.js";
import { differences, fieldsIn, namesIn, putBack, withMarksSwapped } from "./entry_fields.js";
import { csrfToken } from "./network.js";
import * as store from "./store.js";
import { sync } from "./sync.js";
import { newId } from "./taps.js";
import { draw, fromTemplate, root } from "./view.js";
import { formatTime, words } from "./words.js";

const SLOW_AFTER = 1500; // ms
const { kind, posted, log } = document.querySelector("template[data-for=entry]").dataset;
const adds = kind === "adds";
const { player } = JSON.parse(root.dataset.state);
const url = location.pathname + location.search;
const asked = /^#entry-(.+)/.exec(location.hash)?.[1]; // by Open, in the list of unsaved entries
const isMine = () => store.read("player") === player && !store.read("leaving");

/** Post an entry as a plain form, for the server's page with its errors and questions. */
function showRefusal(entry) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: entry.url, hidden: true });
  for (const [name, value] of [...entry.fields, ["csrfmiddlewaretoken", csrfToken()]]) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.appendChild(form).submit();
}

/** The entry, with its numbers as they would be typed in this page's language. */
const inThisLanguage = (entry) =>
  entry.language === language ? entry : { ...entry, language, fields: withMarksSwapped(entry.fields) };

function titleOf(form) {
  const venue = form.elements.venue?.value;
  const net = form.querySelector("[data-net] b")?.textContent.replace(/^–$/, "");
  const amount = net || form.querySelector("[name=amount], [name=face_value]")?.value;
  return [document.querySelector("h1").textContent, venue, amount].filter(Boolean).join(" · ");
}

function keep(form, index) {
  const page = `${pageOf(location)}#${index}`;
  const shown = fieldsIn(form);
  const notes = fromTemplate("entry");
  const unsaved = store
    .entries()
    .filter((entry) => entry.page === page && entry.state !== "waiting")
    .map(inThisLanguage);
  // After a refusal or a login, the server shows the player's own changes. They still count as changes.
  const isBound = Boolean(posted || form.querySelector("[data-bound]"));
  const wanted = posted || asked || (isBound ? unsaved.at(-1)?.id : history.state?.[page]);
  const found = unsaved.find(({ id }) => id === wanted);
  const drafts = unsaved.filter((entry) => entry.state === "draft" && entry !== found);
  const changedBefore = isBound ? (found?.changed ?? []) : [];
  let id = found?.id ?? newId();
  let [isStored, isSending, isLeaving, isRestoring] = [Boolean(found), false, false, false];

  function show(note) {
    for (const each of notes.children) each.hidden = each.dataset.note !== note;
    notes.hidden = !note;
    form.hidden = note === "waiting";
    if (note === "waiting") notes.querySelector("[data-title]").textContent = titleOf(form);
    if (note && !["kept", "offer"].includes(note)) notes.scrollIntoView({ block: "center" });
    draw();
  }

  function leave(address) {
    isLeaving = true;
    location.assign(address);
  }

  function entryNow(button) {
    const typed = fieldsIn(form);
    const changed = [...new Set([...changedBefore, ...differences(shown, typed)])];
    // With `player`, a lapsed login would keep a second copy, and offer it after this one is saved.
    const fields = [...typed.filter(([name]) => !adds || name !== "player"), ["entry", id]];
    if (button?.name) fields.push([button.name, button.value]);
    return { id, page, url, fields, changed, title: titleOf(form), at: store.now(), language };
  }

  /** Tie the entry to this place in the browser's history. Back to a refusal is then no new post. */
  const remember = () => history.replaceState({ ...history.state, [page]: id }, "", url);
  const typedAt = ({ at }) => words.typedAt.replace("%s", formatTime(at, { month: "short", day: "numeric" }));

  function restore(entry) {
    isRestoring = true;
    // A change goes on top of the row as it is now. Its version tells the server if that has moved on.
    const differs = putBack(form, entry.fields, adds ? namesIn([...entry.fields, ...fieldsIn(form)]) : entry.changed);
    for (const [name, value] of isBound || !(adds || differs) ? [] : entry.fields) {
      if (["token", "version", "seen"].includes(name)) form.elements[name].value = value;
    }
    isRestoring = false;
    if (!differs) return false;
    notes.querySelector("[data-when]").textContent = typedAt(entry);
    show("kept");
    return true;
  }

  function offer(draft) {
    const note = notes.querySelector("[data-note=offer]");
    note.querySelector("[data-what]").textContent = `${draft.title}. ${typedAt(draft)}`;
    note.querySelector("[data-bring-back]").addEventListener("click", () => {
      history.replaceState({ [page]: draft.id }, "", url);
      location.reload();
    });
    note.querySelector("[data-decline]").addEventListener("click", () => {
      dropDrafts();
      show("");
    });
    show("offer");
  }

  const dropDrafts = () =>
    drafts.forEach((draft) => store.entry(draft.id)?.state === "draft" && store.removeEntry(draft.id));
  const isWorthOffering = ({ changed }) =>
    !adds || changed.some((name) => form.elements[name]?.matches?.("[data-sum], textarea"));

  function forget() {
    store.removeEntry(id);
    isStored = false;
  }

  function onTyping() {
    if (isRestoring || isLeaving || !isMine()) return;
    const [stored, entry] = [store.entry(id), entryNow()];
    if (stored?.state === "waiting") return;
    isStored = entry.changed.length > 0 || isBound;
    if (isStored) store.saveEntry({ state: "draft", ...stored, ...entry, refused: false });
    else store.removeEntry(id);
  }

  function answered({ outcome, location: next }) {
    const entry = store.entry(id);
    if (outcome === "saved") leave(next);
    else if (outcome === "expired")
      leave(url); // by way of the login page
    else if (outcome === "down") show(adds ? "waiting" : "unsent");
    else if (entry?.fields) {
      isLeaving = true;
      showRefusal(entry);
    }
  }

  async function onSubmit(event) {
    if (event.defaultPrevented || !isMine()) return;
    if (isSending || store.entry(id)?.state === "waiting") return event.preventDefault();
    const entry = {
      ...entryNow(event.submitter),
      ...(adds ? { state: "waiting" } : { state: "held", problem: words.unanswered }),
    };
    store.saveEntry(entry); // if the store is full this throws, and the form is posted instead
    dropDrafts(); // they were offered, and passed over
    event.preventDefault();
    [isStored, isSending, isLeaving] = [true, true, false];
    Object.assign(openForm, { id, answered });
    form.setAttribute("aria-busy", "true");
    const slow = adds && setTimeout(() => show("waiting"), SLOW_AFTER);
    const { outcome } = await send(entry);
    clearTimeout(slow);
    // The next page can be slow to come, and a second tap until then would look like a new save.
    if (outcome === "saved") return;
    isSending = false;
    form.removeAttribute("aria-busy");
    if (outcome !== "down") return;
    follow();
    store.askToPersist();
    sync();
  }

  /** Another tab may have the same entry open, and type in it, save it or discard it. */
  function follow() {
    if (!isStored || isSending || isLeaving || !isMine()) return;
    const entry = store.entry(id);
    if (!entry?.fields) leave(form.hidden ? log : url);
    else if (entry.state === "waiting") form.hidden || show("waiting");
    else if (form.hidden) answered({ outcome: "refused" });
    else restore(entry);
  }

  function addAnother() {
    [id, isStored, isSending] = [newId(), false, false];
    openForm.id = id;
    for (const line of form.querySelectorAll("[data-part]")) line.remove();
    const kept = [["token", newId()], ...fieldsIn(form).filter(([name]) => name === "date")];
    restore({ fields: [...shown.filter(([name]) => !["token", "date"].includes(name)), ...kept], at: store.now() });
    remember();
    form.removeAttribute("aria-busy");
    show("");
    scrollTo({ top: 0 });
  }

  form.before(notes);
  form.setAttribute("autocomplete", "off"); // or Back would refill it after it was saved
  notes.querySelector("[data-another]").hidden =
    isBound || [...form.querySelectorAll("[data-sum]")].some(({ value }) => value);
  notes.querySelector("[data-another]").addEventListener("click", addAnother);
  notes.querySelector("[data-forget]").addEventListener("click", () => {
    if (store.entry(id)?.state === "held" && !confirm(words.drop)) return;
    forget();
    leave(url);
  });
  if (found || !openForm.id) Object.assign(openForm, { id, answered });
  remember();
  if (found?.refused && found.id === asked) showRefusal(found);
  else if (found && posted && !found.changed.length)
    forget(); // Save was tapped with nothing typed
  else if (found && !restore(found) && !isBound && !adds)
    forget(); // it was saved, and the reply was lost
  else if (!found && drafts.some(isWorthOffering)) offer(drafts.filter(isWorthOffering).at(-1));
  // Starting the timer takes the place of a new session, and Delete that of an edit.
  for (const other of document.querySelectorAll(adds ? ".timer-shortcut.starts" : "main form[action]")) {
    other.addEventListener("submit", () => store.entry(id)?.state === "waiting" || forget());
  }
  form.addEventListener("input", onTyping);
  form.addEventListener("submit", onSubmit);
  addEventListener("storage", ({ key }) => key?.endsWith(id) && follow());
  document.addEventListener("visibilitychange", follow);
  addEventListener("pageshow", ({ persisted }) => persisted && (isLeaving ? location.replace(url) : follow()));
}

if (store.isUsable()) {
  document.querySelectorAll("main form[method=post]:not([action])").forEach(keep);
  draw();
}
