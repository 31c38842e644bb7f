// Reads a form's fields as [name, value] pairs, and puts such pairs back.

/** What the browser would post, with its line endings, but for the CSRF token, which goes stale. */
export function fieldsIn(form) {
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  return fields.map(([name, value]) => [name, value.replace(/\r?\n/g, "\r\n")]);
}

export const namesIn = (fields) => [...new Set(fields.map(([name]) => name))];
const valuesOf = (fields, name) => fields.filter(([each]) => each === name).map(([, value]) => value);

/** The names whose values differ. A missing field is the same as a blank one. */
export function differences(one, other) {
  return namesIn([...one, ...other]).filter((name) => valuesOf(one, name).join() !== valuesOf(other, name).join());
}

/** `1,500` as `1.500`, and the reverse. Other numbers read the same in both languages. */
export function withMarksSwapped(fields) {
  const swapped = (text) => text.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
  return fields.map(([name, value]) => [name, /^[^a-z]*\d[.,]\d{3}[^a-z]*$/i.test(value) ? swapped(value) : value]);
}

const controlsNamed = (form, name) => [...form.querySelectorAll(`[name="${CSS.escape(name)}"]`)];

/** Add the rebuy, backer or other line that a field such as `rebuys-KEY-amount` belongs to. */
function addLine(form, name) {
  const [, kind, key] = /^(\w+)-([0-9a-f]{32})-/.exec(name) ?? [];
  const template = [...form.querySelectorAll("template[data-key]")].find(({ content }) =>
    content.querySelector(`[data-part=${kind}]`),
  );
  template?.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(template.dataset.key, key));
}

/** Give the named fields their values in `fields`. Returns whether that changed any. */
export function putBack(form, fields, names) {
  for (const name of names) if (!controlsNamed(form, name).length) addLine(form, name);
  // Hidden fields are the server's, and its questions are answered where they are asked.
  const controls = names.filter((name) => !name.includes("confirm")).flatMap((name) => controlsNamed(form, name));
  const set = (control) => {
    const values = valuesOf(fields, control.name).map((value) => value.replaceAll("\r\n", "\n"));
    const [property, value] = ["checkbox", "radio"].includes(control.type)
      ? ["checked", values.includes(control.value)]
      : ["value", values[0] ?? ""];
    const differs = control[property] !== value;
    control[property] = value;
    return differs;
  };
  const changed = controls.filter(({ type }) => type !== "hidden").filter(set);
  // The page's scripts react to each, and some clear another field, so all are set once more.
  for (const control of changed) control.dispatchEvent(new Event("input", { bubbles: true }));
  controls.filter(({ type }) => type !== "hidden").forEach(set);
  form.dispatchEvent(new Event("input"));
  const unseen = changed.filter((control) => !("inSummary" in control.dataset));
  for (const control of unseen) control.closest("details")?.setAttribute("open", "");
  return changed.length > 0;
}
