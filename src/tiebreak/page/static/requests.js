// The options live in their fields. This reads them, and sends them with the files.

import { fundFile, fundKeys, toml } from "./fund.js";
import { send } from "./transport.js";

const takes = JSON.parse(document.body.dataset.takes);
const mostBytes = Number(document.body.dataset.uploadBytes);

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const editorOf = (field) => document.querySelector(`[data-edits="${field.dataset.option}"]`);
export const fields = (option) => all(`[data-option="${option}"]`);
export const controlOf = (field) => field.querySelector("input, select, textarea");
export const control = (option) => controlOf(fields(option)[0]);
export const accepts = (command, option) => option in takes[command];
/** Whether a control holds several values. Each of several lists or rulebooks has its own. */
export const repeats = (command, option) => takes[command][option] && takes.standings[option] !== false;

/** Whether a field bears on a command. `against` is the page's name for a second list. */
export function applies(field, command) {
  const { option, only } = field.dataset;
  return only ? only === command : accepts(command, option);
}

/** A copy in memory, since a browser refuses to send a file that has been saved again since. */
export async function hold(file) {
  if (file.size > mostBytes) {
    throw new Error(
      `${file.name} is larger than the limit of ${mostBytes / 1e6} MB. The command reads larger files.`,
    );
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, give one of the files in it.`);
  });
  return new File([content], file.name);
}

/** Since the field then holds a copy, choosing the same file again counts as a change. */
export function putFile(field, file) {
  const chosen = new DataTransfer();
  if (file) chosen.items.add(file);
  controlOf(field).files = chosen.files;
  field.querySelector("[data-clear]").hidden = !file;
}

export const fileField = (option) => fields(option).find((field) => field.matches(".file"));

/** The table of an event file that holds the prizes as they stand on the page. */
export function prizesToml() {
  const keys = {};
  for (const field of all("[data-option]")) {
    const [option, input] = [field.dataset.option, controlOf(field)];
    if (!input.value || !accepts("prizes", option) || accepts("init", option) || !applies(field, "prizes")) continue;
    if (input.files) keys[option] = input.files[0].name;
    else keys[option] = input.value;
  }
  for (const option of ["set", "results"]) delete keys[option];
  const whole = keys.fund ? keys : { ...keys, ...fundKeys() };
  return Object.keys(whole).length ? toml(whole, "prizes") : "";
}

/** Names have spaces and commas in them, so only semicolons part them. */
const several = (option, text) =>
  text.split(["set", "accept"].includes(option) ? /\s+/ : ";").map((each) => each.trim());

/** `source` is {file}, {link} or {example}, sent without the controls if `alone`.
 * `more` adds options, or with an array repeats one. */
function request(command, source, more) {
  const options = { example: source.example, link: source.link };
  const form = new FormData();
  if (source.file) form.append("file", source.file);
  for (const field of source.alone ? [] : all("[data-option]")) {
    const [option, input] = [field.dataset.option, controlOf(field)];
    if (!applies(field, command) || !accepts(command, option)) continue;
    if (input.type === "file") {
      if (input.files[0]) form.append(option, input.files[0]);
    } else if (input.type === "checkbox") options[option] = input.checked && "true";
    else if (input.validity.badInput) options[option] = "?"; // refused, and not passed over
    else options[option] = repeats(command, option) ? several(option, input.value) : input.value.trim();
  }
  if (command === "prizes" && fundFile()) {
    // Beside a prize file this goes as text, and is refused and not passed over.
    options.fund = form.has("fund") && "edited";
    if (!form.has("fund")) form.append("fund", fundFile());
  }
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries({ ...options, ...more })) {
    for (const value of [values].flat()) if (value) query.append(name, value);
  }
  return [`${command}?${query}`, [...form.keys()].length ? form : null];
}

const post = (command, source, more, signal) => send(...request(command, source, more), signal);

/** What the page needs to show one command. */
export async function ask(command, source, more = {}, signal = undefined) {
  return (await post(command, source, more, signal)).json();
}

/** Save a file, with `ending` added. The answer has the `notes` that came with it, or else `errors`. */
export async function download(command, source, more, ending = "") {
  const response = await post(command, source, more);
  const name = response.headers.get("content-disposition")?.split("UTF-8''")[1];
  if (!name) return response.json();
  const href = URL.createObjectURL(new Blob([await response.blob(), ending], { type: "application/octet-stream" }));
  make("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return { notes: JSON.parse(response.headers.get("tiebreak-notes") ?? "[]") };
}
