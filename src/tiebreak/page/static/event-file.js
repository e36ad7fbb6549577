// Between the work and an event file. The page opens no file that one names: it asks for it.

import { all, joined, keyOf, repeats, several } from "./fields.js";
import { toml } from "./toml.js";
import { kindOf, newWork, onSide, waits, work } from "./work.js";

export const PASTED = "pasted table.txt";
const VERSION = 1;
const storedFields = () => all("[data-stored]");
const named = ({ example, link, name }) => (example ? `example:${example}` : (link ?? name));

/** The keys of one section, and apart from them those of its prizes. */
function keysOf({ source, values, fund, missing = {} }) {
  const [keys, prizes] = [{ results: named(source ?? missing.results) }, {}];
  for (const field of storedFields()) {
    const [{ option, stored }, value] = [field.dataset, values[keyOf(field)] ?? missing[field.dataset.option]];
    if (!value || waits(option, values)) continue;
    const written = repeats(field) ? several(value) : /^\d{1,9}$/.test(value) && option !== "section" ? Number(value) : (value.name ?? value);
    (stored.startsWith("prizes.") ? prizes : keys)[stored.replace("prizes.", "")] = written;
  }
  if (missing.fund) return [keys, { ...prizes, fund: missing.fund.name }];
  return [keys, Object.keys(fund).length ? { ...prizes, ...fund } : null];
}

/** All the work but its what-ifs. It can hold the settings of the teams or of their `players`. */
export function eventFile(players = false, ending = "") {
  const top = { version: VERSION, ...(work.title && { name: work.title }) };
  const part = (each) => {
    const [keys, prizes] = keysOf(onSide(each, players));
    const [head, under] = each.label ? [`\n[[section]]\n${toml({ name: each.label })}`, "section.prizes"] : ["", "prizes"];
    return head + toml(keys) + (prizes ? toml(prizes, under) : "");
  };
  const name = `${work.name.replace(/\.\w+$/, "").match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "event"}${ending}.toml`;
  return new File([toml(top), ...work.sections.map(part)], name);
}

/** The files that the event file names. */
export function besideEvent() {
  const held = work.sections.flatMap(({ source, values }) => [source?.file, ...Object.values(values)]);
  return [...new Set(held.filter((each) => each instanceof File))];
}

/** An event file with only what no setting can say: the event's name, and the teams' own facts. */
export function heading({ label, source, values, otherSide }) {
  const { correct, withdrawn } = (values.players && otherSide?.values) || {};
  if (!(work.title || correct || withdrawn)) return null;
  const keys = {
    version: VERSION,
    ...(work.title && { name: [work.title, label].filter(Boolean).join(", ") }),
    ...(source.example && { results: named(source) }),
    corrections: several(correct),
    withdrawn: several(withdrawn),
  };
  return new File([toml(keys)], "event.toml");
}

/** New work, from what the server read in the event file called `name`. */
export function workFrom(name, { title, sections }) {
  const keyFor = (option) => keyOf(storedFields().find((field) => field.dataset.option === option));
  const part = ({ label, values: { accept, ...given }, fund, missing }) => {
    const values = Object.entries(given).map(([option, value]) => [keyFor(option), typeof value === "boolean" ? value : joined(value)]);
    const kind = Object.keys(given).map(kindOf).find(Boolean);
    const { example } = missing.results;
    const source = example && missing.results;
    if (example) delete missing.results;
    const held = Object.fromEntries([...values, ["kind", kind]].filter(([, value]) => value));
    return { label, source, values: held, fund: { ...fund, ...(accept && { accept }) }, missing };
  };
  return newWork(name, sections.map(part), title);
}
