// What was typed into an entry form, from the first key until the server has saved it.
// An entry is {id, page, url, fields, changed, title, at, language, state, problem}. Its state is:
//   draft    Save has not been pressed.
//   waiting  It adds a row, and is sent unchanged until the server answers, which spots repeats.
//   held     Save was pressed, and it needs the player. `problem` says why.
//   saved    Only a warning about it is left, in `problem`, until the player has read it.
import { csrfToken, fetchInTime } from "./network.js";
import * as store from "./store.js";
import { words } from "./words.js";

const OUR_ERRORS = [400, 403, 404, 413, 500, 507]; // any other is a busy server's, or a proxy's
const inFlight = new Set();

/** The form on this page: the id of its entry, and `answered`, which takes that entry's outcome. */
export const openForm = { id: null, answered: null };

export const waitingEntries = () => store.entries().filter(({ state }) => state === "waiting");

/** Which form an address shows. Where it returns to, and its first date, make no other form. */
export function pageOf({ pathname, search }) {
  const query = new URLSearchParams(search);
  ["next", "date"].forEach((name) => query.delete(name));
  return `${pathname}?${query}`;
}

function problemsIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const problems = [...page.querySelectorAll("main .errorlist li")].map((error) => {
    const label = error.closest(".field")?.querySelector(":scope > :is(label, legend)");
    return `${label ? `${label.textContent}: ` : ""}${error.textContent}`;
  });
  for (const question of page.querySelectorAll("[data-question]:not(:has(:checked)) > :first-child"))
    problems.push(question.lastChild.textContent.trim());
  return [...new Set(problems)].slice(0, 3).join(" ");
}

async function post(entry, isOpen) {
  const headers = { "PokerRoll-Player": store.read("player"), "Content-Language": entry.language };
  if (!isOpen) headers["PokerRoll-Later"] = "1";
  const request = () =>
    fetchInTime(entry.url, {
      method: "POST",
      redirect: "manual",
      headers: { ...headers, "X-CSRFToken": csrfToken() },
      body: new URLSearchParams(entry.fields),
    });
  let reply = await request();
  if (reply.status === 403) {
    await fetchInTime(document.getElementById("timers").dataset.sync); // for a new CSRF cookie
    reply = await request();
  }
  const outcome = reply.headers.get("PokerRoll-Entry");
  if (outcome === "saved") return { outcome, ...(await reply.json()) };
  if (outcome === "refused") return { outcome, problem: problemsIn(await reply.text()) || words.needsYou };
  if (OUR_ERRORS.includes(reply.status))
    return { outcome: "refused", problem: words.failed.replace("%s", reply.status) };
  return { outcome: reply.type === "opaqueredirect" || reply.status === 409 ? "expired" : "down" };
}

/** Post an entry, and store what became of it. The outcome is saved, refused, expired or down. */
export async function send(entry) {
  const { id, title, at } = entry;
  const isOpen = openForm.id === id;
  inFlight.add(id);
  const answer = await post(entry, isOpen).catch(() => ({ outcome: "down" }));
  inFlight.delete(id);
  const stored = store.entry(id); // another tab may have had an answer, or logged out
  if (stored && answer.warns) store.saveEntry({ id, title, at, state: "saved", problem: answer.said });
  else if (stored?.fields && answer.outcome === "saved") store.removeEntry(id);
  else if (stored?.fields && answer.problem)
    store.saveEntry({ ...stored, state: "held", problem: answer.problem, refused: true });
  if (isOpen && openForm.id === id) openForm.answered(answer);
  return answer;
}

/** Send the waiting entries, oldest first. Returns whether the server answered them all. */
export async function sendWaiting(onSaved) {
  for (const { id } of waitingEntries()) {
    const entry = store.entry(id);
    if (entry?.state !== "waiting" || inFlight.has(id)) continue;
    const { outcome, said, warns } = await send(entry);
    if (["down", "expired"].includes(outcome)) return false;
    if (said) onSaved(warns ? "" : `${entry.title}. ${said}`);
  }
  return true;
}
