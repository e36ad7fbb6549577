// One card of the editor of the prizes: a table of a prize file, with a control for each key.

const given = new WeakMap(); // by control: the value that was put in, and the text that shows it
const others = new WeakMap(); // by card: the keys that have no control

export const plainKey = (written) => written.trim().toLowerCase().replace(/[- ]/g, "_");
export const controlsOf = (card, key) => [...card.querySelectorAll("[data-fund]")].filter((each) => !key || each.dataset.fund === key);
export const want = (control, wanted = true) => control.closest(".field").classList.toggle("wanted", wanted);

function textOf(value, kind) {
  const items = [value].flat().map((item) => String(item).trim().replace(/\s*\n\s*/g, "; "));
  if (kind === "date") return items.join().replace(/T\d.*/, "");
  return items.join(kind === "list" || (kind === "amounts" && /[\s,]/.test(items.join(""))) ? "; " : " ");
}

/** What has not been edited keeps the very value that it was given. Nothing is undefined. */
function valueOf(control) {
  const [text, { kind }] = [control.value.trim(), control.dataset];
  if (control.validity.badInput) return "?"; // refused, and not passed over
  if (given.get(control)?.text === control.value) return given.get(control).value;
  if (!text) return undefined;
  if (kind === "list") {
    const items = text.split(";").map((item) => item.trim()).filter(Boolean);
    return items.length === 1 && control.dataset.fund !== "trophies" ? items[0] : items;
  }
  if (control.options && /^(true|false)$/.test(text)) return text === "true";
  if (kind !== "number" && !control.options) return text;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  return control.dataset.fund === "trophies" ? -1 : text; // refused, where words would name one trophy
}

/** Give a key its value. Trophies have two controls: one counts them, and one names them. */
export function put(card, key, value) {
  const controls = controlsOf(card, key);
  const control = controls.at(typeof value === "object" || /\p{L}/u.test(value) ? -1 : 0);
  const text = textOf(value, control.dataset.kind).replace(/^(yes|no)$/i, (word) => (control.options ? /y/i.test(word) : word));
  control.value = text;
  if (control.value !== text && control.options) control.add(new Option(text, text, false, true));
  else if (control.value !== text) Object.assign(control, { type: "text", value: text });
  given.set(control, { value: control.dataset.kind === "date" ? text : value, text: control.value });
  want(control);
}

export function keysOf(card) {
  const filled = controlsOf(card).map((control) => [control.dataset.fund, valueOf(control)]);
  return { ...others.get(card), ...Object.fromEntries(filled.filter(([, value]) => value !== undefined)) };
}

/** A key without a control is kept and sent on, so that it is refused until it is removed. */
export function fill(card, keys) {
  for (const control of controlsOf(card)) {
    control.value = "";
    if (control.dataset.kind === "date") control.type = "date";
    given.delete(control);
    want(control, false);
  }
  const strays = Object.create(null);
  for (const [written, value] of Object.entries(keys)) {
    const key = plainKey(written);
    const twice = key !== written && (Object.hasOwn(keys, key) || key in keysOf(card));
    if (key && !twice && controlsOf(card, key).length) put(card, key, value);
    else strays[written] = value;
  }
  others.set(card, strays);
  const button = (key) => {
    const click = ({ target }) => {
      delete strays[key];
      target.remove();
      card.dispatchEvent(new Event("change", { bubbles: true }));
    };
    return make("button.link", { type: "button", click }, `Remove “${key}”, which is not understood`);
  };
  card.querySelector(".strays").replaceChildren(...Object.keys(strays).map(button));
}
