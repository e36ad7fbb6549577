// Who is in the event that is shown, and how a setting names them.

import { section } from "./work.js";

const NO_EVENT = { names: {}, rounds: 0, categories: {} };

export const eventShown = () => section().event ?? NO_EVENT;
export const nameOf = (who) => eventShown().names[who] ?? who;
export const pretty = (result) => result.replace(/1\/2|0?\.5/g, "½").replace(/(\d|½)-/g, "$1–");

/** Where a file has no start numbers, ours may shift with its next version, and names do not. */
export function mention(number) {
  const { names, numbered } = eventShown();
  const isPlain = /^[^:=;]*[^\d:=;][^:=;]*$/.test(names[number]);
  return !numbered && isPlain && numberOf(names[number]) === Number(number) ? names[number] : String(number);
}

export function numberOf(who) {
  if (/^\d+$/.test(who)) return Number(who);
  const found = Object.entries(eventShown().names).filter(([, name]) => name === who);
  return found.length === 1 ? Number(found[0][0]) : null;
}
