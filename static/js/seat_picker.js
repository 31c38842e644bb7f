// A list of the seats, in place of a text field that takes a name or a position.
//
// reading = {options?: [[value, label]], chosen?}. With no options, the list is too long to pick from.

/** Returns the function that shows a reading. */
export function seatPicker(box, field) {
  const select = Object.assign(document.createElement("select"), { id: `${field.id}_picker`, hidden: true });
  const [label, help] = [box.querySelector("label"), box.querySelector(".help")];
  let shown;
  field.after(select);
  select.addEventListener("input", () => (field.value = select.value));

  // The pick stays with its player. If that player goes, the server asks for another.
  field.form.addEventListener("seat-removed", ({ detail: removed }) => {
    const seat = Number(select.value);
    if (select.hidden || !(seat >= removed)) return;
    const before = [...select.options].find(({ value }) => Number(value) === seat - 1);
    field.value = seat > removed && before ? before.value : select.selectedOptions[0].text;
    select.value = field.value;
  });

  return ({ options, chosen }) => {
    select.hidden = !options;
    field.hidden = help.hidden = Boolean(options);
    label.htmlFor = options ? select.id : field.id;
    if (!options) return;
    // A seat that is not in the list stays as it was given, so that no other is chosen unseen.
    const isListed = options.some(([value]) => value === chosen);
    const listed = isListed ? options : [...options, [field.value, field.value]];
    if (shown !== JSON.stringify(listed)) {
      shown = JSON.stringify(listed);
      select.replaceChildren(...listed.map(([value, text]) => new Option(text, value)));
    }
    select.value = isListed ? chosen : field.value;
  };
}
