// The import pages: checks a file's size before upload, refreshes the preview, and shows progress.
import { enhance } from "./site.js";

const LONGEST_FIELD = 500_000; // the server takes more only as a file

enhance("form[data-largest]", (form) => {
  const { file, rows } = form.elements;
  const zone = file.closest(".drop");

  const fits = () => {
    const size = file.files[0]?.size ?? 0;
    file.setCustomValidity(size > Number(form.dataset.largest) ? form.dataset.tooLarge : "");
    return file.reportValidity();
  };
  const send = () => fits() && file.files.length && form.requestSubmit();

  file.addEventListener("change", send);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    zone.classList.remove("over");
    const first = new DataTransfer();
    first.items.add(event.dataTransfer.files[0]);
    file.files = first.files;
    send();
  });
  rows.addEventListener("input", () => {
    file.value = "";
    fits();
  });
  form.addEventListener("formdata", ({ formData }) => {
    if (file.files.length || rows.value.length <= LONGEST_FIELD) return;
    formData.set("file", new Blob(["\ufeff", rows.value]), "rows.txt");
    formData.set("rows", "");
  });
  const reading = form.querySelector("[data-reading]");
  form.addEventListener("submit", () => (reading.hidden = false));
  window.addEventListener("pageshow", ({ persisted }) => {
    reading.hidden = true;
    if (persisted) file.value = ""; // otherwise choosing the same file again fires no "change"
  });
});

const unfolded = new Map();

enhance("#review", (form) => {
  for (const fold of form.querySelectorAll("details[id]")) {
    fold.open = unfolded.get(fold.id) ?? fold.open;
    fold.querySelector("summary").addEventListener("click", () => unfolded.set(fold.id, !fold.open));
  }
  // A typed number waits for a button: a new preview would swallow the tap that left its field.
  form.addEventListener("change", ({ target }) => target.matches("[data-number], [data-typed]") || form.requestSubmit());

  const saving = form.querySelector("[data-saving]");
  const pollProgress = async () => {
    if (saving.hidden || !form.isConnected) return;
    const reply = await fetch(form.dataset.progress).catch(() => null);
    const { percent } = reply?.ok ? await reply.json() : {};
    if (percent) saving.querySelector("progress").value = percent;
    setTimeout(pollProgress, 500);
  };
  const show = (busy) => {
    saving.hidden = !busy;
    for (const part of form.children) part.inert = busy && !part.contains(saving);
    saving.nextElementSibling.hidden = busy;
  };
  form.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.requestConfig.triggeringEvent?.submitter?.value !== "import") return;
    show(true);
    setTimeout(pollProgress, 500);
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || show(false));
});
