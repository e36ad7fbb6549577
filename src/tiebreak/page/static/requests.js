// The options live in their fields. This reads them, and sends them with the files.

import { send } from "./transport.js";

const takes = JSON.parse(document.body.dataset.takes);
const mostBytes = Number(document.body.dataset.uploadBytes);
const held = new WeakMap(); // for a file's field, its content as it was when chosen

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

export async function holdChosen(input) {
  held.delete(input);
  if (input.files[0]) held.set(input, await hold(input.files[0]));
}

/** Names have spaces and commas in them, so only semicolons part them. */
const several = (option, text) =>
  text.split(["set", "accept"].includes(option) ? /\s+/ : ";").map((each) => each.trim());

/** `source` is {file} or {example}; `more` adds options, or with an array repeats one. */
function request(command, source, more) {
  const options = { example: source.example };
  const form = new FormData();
  if (source.file) form.append("file", source.file);
  for (const field of all("[data-option]")) {
    const [option, input] = [field.dataset.option, controlOf(field)];
    if (!applies(field, command) || !accepts(command, option)) continue;
    if (input.type === "file") {
      if (input.files[0] && held.has(input)) form.append(option, held.get(input));
    } else if (input.type === "checkbox") options[option] = input.checked && "true";
    else if (input.validity.badInput) options[option] = "?"; // refused, and not passed over
    else options[option] = repeats(command, option) ? several(option, input.value) : input.value.trim();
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

/** Save a file. The answer has the `notes` that came with it, or else `errors`. */
export async function download(command, source, more) {
  const response = await post(command, source, more);
  const name = response.headers.get("content-disposition")?.split("UTF-8''")[1];
  if (!name) return response.json();
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return { notes: JSON.parse(response.headers.get("tiebreak-notes") ?? "[]") };
}
