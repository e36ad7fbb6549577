// Sends a section's settings and files, as a command takes them.

import { besideEvent, eventFile, heading } from "./event-file.js";
import { accepts, all, applies, keyOf, repeats, several } from "./fields.js";
import { toml } from "./toml.js";
import { send } from "./transport.js";
import { section, waits, work } from "./work.js";

const COMMAND_OF = { games: "outlook", stored: "init" };

function settingsOf(command, { values = {} }, isWanted = () => true) {
  const sent = (field) => {
    const { option } = field.dataset;
    return applies(field, command) && accepts(command, option) && !waits(option, values) && isWanted(field);
  };
  const setting = (field) => [field.dataset.option, repeats(field) ? several(values[keyOf(field)]) : values[keyOf(field)]];
  return Object.fromEntries(all("[data-option]").filter(sent).map(setting));
}

/** One section. What only an event file can say goes in a small one, ahead of the results. */
function ofOne(command, part) {
  const { file, link, example } = part.source ?? {};
  const asked = settingsOf(command, part);
  if (command === "prizes") asked.fund = new File([toml(part.fund)], "Prizes");
  if (command === "standings" && !(asked.clubs || asked.category?.length || asked.show?.length)) delete asked.club_list;
  const head = part.values && part.source && heading(part);
  return head ? { ...asked, file: head, results: file, link } : { ...asked, file, link, example };
}

/** All the sections, as their event file. The tab's own settings hold for each. */
function ofAll(command) {
  const asked = settingsOf(command, section(), (field) => field.dataset.only && !field.dataset.stored && field.dataset.option !== "player");
  return { ...asked, file: eventFile(), beside: besideEvent(), link: section().source.link };
}

/** `more` adds settings. Files go in the body, and a list repeats its setting. */
function post(question, part, more, signal) {
  const command = COMMAND_OF[question] ?? question;
  const asked = work?.together && part === section() ? ofAll(command) : ofOne(command, part);
  const [query, form] = [new URLSearchParams(), new FormData()];
  for (const [name, values] of Object.entries({ ...asked, ...more })) {
    for (const value of [values].flat().filter(Boolean)) (value instanceof File ? form : query).append(name, value);
  }
  return send(`${question}?${query}`, [...form.keys()].length ? form : null, signal);
}

/** What the page needs to show one command, or else `errors`. `part` is a section, or just a {source}. */
export async function ask(question, part, more = {}, signal = undefined) {
  try {
    return await (await post(question, part, more, signal)).json();
  } catch (error) {
    return { errors: [error.message] };
  }
}

/** A command's `file` with its `notes`, or else `errors`. */
export async function askForFile(command, more) {
  try {
    const response = await post(command, section(), more);
    const name = response.headers.get("content-disposition")?.split("UTF-8''")[1];
    if (!name) return await response.json();
    const notes = JSON.parse(response.headers.get("tiebreak-notes") ?? "[]");
    return { file: new File([await response.blob()], decodeURIComponent(name)), notes };
  } catch (error) {
    return { errors: [error.message] };
  }
}
