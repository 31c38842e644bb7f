// Updates the answer as the player types. The server calculates; htmx swaps all but the inputs.
import { enhance, fill } from "./site.js";

const form = document.getElementById("question");
const results = document.getElementById("results");
form.querySelector("[data-calculate]").hidden = true;

for (const button of form.querySelectorAll("[name=preset]")) {
  button.type = "button";
  const [name, text] = button.value.split("=");
  button.addEventListener("click", () => fill(form.elements[name], text));
}

let retry;
let unfolded = false;
let formTop;
const askAgain = () => (retry = setTimeout(() => htmx.trigger(form, "again"), 1000));
if ("busy" in form.dataset) askAgain();

form.addEventListener("htmx:beforeRequest", () => {
  clearTimeout(retry);
  results.setAttribute("aria-busy", "true");
});

// Show the message in a 413 (too large) or 429 (busy) response, and retry after a 429.
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status } = detail.xhr;
  if (status === 413 || status === 429) Object.assign(detail, { shouldSwap: true, isError: false });
  if (status === 429) askAgain();
  formTop = form.getBoundingClientRect().top;
  unfolded = results.querySelector("details")?.open ?? unfolded;
});

form.addEventListener("htmx:afterSwap", () => {
  results.removeAttribute("aria-busy");
  results.querySelector("details")?.toggleAttribute("open", unfolded);
  for (const slot of form.querySelectorAll("[data-problem]")) {
    const input = document.getElementById(slot.dataset.problem);
    const notes = [...slot.parentElement.querySelectorAll(".errorlist, .help")];
    input.setAttribute("aria-invalid", slot.childElementCount > 0);
    input.setAttribute("aria-describedby", notes.map((note) => note.id).join(" "));
    if (slot.childElementCount) slot.closest("details")?.setAttribute("open", "");
  }
  // Results above the form change height, and must not move the field being typed in.
  if (form.closest(".results-first") && form.contains(document.activeElement)) {
    scrollBy({ top: form.getBoundingClientRect().top - formTop, behavior: "instant" });
  }
});

// Browsers offer the clipboard only on https and localhost. Elsewhere it stays a plain link.
enhance("[data-copy]", (link) => {
  if (!navigator.clipboard) return;
  const label = link.querySelector("span");
  label.textContent = link.dataset.copy;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    navigator.clipboard.writeText(link.href).then(
      () => (label.textContent = link.dataset.copied),
      () => location.assign(link.href),
    );
  });
});
