// Every setting lives in one field. The editors write into those, so typing and clicking agree.

const takes = JSON.parse(document.body.dataset.takes);

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const editorOf = (field) => document.querySelector(`[data-edits~="${field.dataset.option}"]`);
export const fields = (option) => all(`[data-option="${option}"]`);
export const fileField = (option) => fields(option).find((field) => field.matches(".file"));
export const controlOf = (field) => field.querySelector("input, select, textarea");
export const control = (option) => controlOf(fields(option)[0]);
export const accepts = (command, option) => takes[command].includes(option);
export const repeats = (field) => "repeats" in field.dataset;
export const keyOf = ({ dataset: { option, only } }) => (only ? `${only} ${option}` : option);

/** Whether a field bears on a command. A tab's own field stands in for the one at the side. */
export function applies(field, command) {
  const { option, only } = field.dataset;
  if (only) return only === command;
  return accepts(command, option) && !fields(option).some((each) => each.dataset.only === command);
}

/** Names have spaces and commas in them, so only semicolons part them. */
export const several = (text = "") => text.split(";").map((each) => each.trim()).filter(Boolean);
export const joined = (values) => [values].flat().map((each) => String(each).replaceAll(";", ",")).join("; ");
export const valuesOf = (option) => several(control(option).value);

/** Give settings their values, as `editor` would, and have the page ask again. */
export function write(editor, values) {
  for (const [option, value] of Object.entries(values)) control(option).value = joined(value);
  editor.dispatchEvent(new Event("edit", { bubbles: true }));
}

/** Since the field then holds a copy, choosing the same file again counts as a change. */
export function putFile(field, file) {
  const chosen = new DataTransfer();
  if (file) chosen.items.add(file);
  controlOf(field).files = chosen.files;
  field.querySelector("[data-clear]").hidden = !file;
}

function valueOf(input) {
  if (input.type === "file") return input.files[0];
  if (input.validity.badInput) return "?"; // refused, and not passed over
  return input.type === "checkbox" ? input.checked : input.value.trim();
}

/** The fields that hold anything, by their keys. */
export function filled() {
  const values = all("[data-option]").map((field) => [keyOf(field), valueOf(controlOf(field))]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/** Give every field its value, or empty it. */
export function fill(values) {
  for (const field of all("[data-option]")) {
    const [input, value] = [controlOf(field), values[keyOf(field)]];
    if (input.type === "file") putFile(field, value);
    else if (input.type === "checkbox") input.checked = Boolean(value);
    else {
      input.value = value ?? "";
      // Rounds and players are offered only once the event has been read.
      if (value && input.options && input.value !== value) input.add(new Option(value, value, false, true));
    }
  }
}

/** Offer `choices`, each a value and its text, after any blank one. What was chosen stays. */
export function offer(select, choices) {
  const chosen = select.value;
  const blank = select.options[0]?.value === "" ? [select.options[0]] : [];
  const options = [...blank, ...choices.map(([value, text]) => new Option(text, value))];
  const shown = (list) => JSON.stringify([...list].map(({ value, text }) => [value, text]));
  if (shown(options) === shown(select.options)) return; // a list that is dropped down would close
  select.replaceChildren(...options);
  select.selectedIndex = Math.max(options.findIndex(({ value }) => value === chosen), 0);
}

/** Replace an element's children, and keep the focus on the one that has the same `data-key`. */
export function redraw(element, children, otherwise = element) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children);
  if (key) ([...element.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key) ?? otherwise).focus();
}

export function iconButton(sign, label, click, key = label) {
  const attributes = { type: "button", title: label, "aria-label": label, "data-key": key };
  return make("button.icon", { ...attributes, "aria-disabled": String(!click), click: click ?? false }, sign);
}

// The first tap of two adds or removes a row, which puts another row's button under the second.
const DOUBLE_TAP = { milliseconds: 500, pixels: 16 };
let tapped = null;
document.addEventListener(
  "click",
  (tap) => {
    const soon = tapped && tap.detail && tap.timeStamp - tapped.timeStamp < DOUBLE_TAP.milliseconds;
    const near = soon && Math.hypot(tap.clientX - tapped.clientX, tap.clientY - tapped.clientY) < DOUBLE_TAP.pixels;
    if (near && tap.target.matches(".icon")) tap.stopPropagation();
    else tapped = tap;
  },
  { capture: true },
);
