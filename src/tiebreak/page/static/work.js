// The work on one event. It has one section or several, and the fields show one at a time.
//
// A section is {label, source, values, fund, missing, otherSide, event}. Its `source` has a name,
// and a file, a link or an example. `missing` are the files that an event file names, by setting.

import { byId, fill, filled } from "./fields.js";
import { fundKeys, showFund } from "./fund.js";

// Start number 3 is somebody else in each section, and among the teams and their players.
export const NAMING_PEOPLE = ["set", "correct", "penalty", "withdrawn", "exclude", "play_off", "outlook player"];
const OF_A_SIDE = [...NAMING_PEOPLE, "published", "scores", "tiebreaks", "primary", "min_games"];
export const OF_READING = ["trust", "encoding", "input_format"];
const SHARED = [...OF_READING, "tiebreaks", "rules", "unrated", "lots", "entries", "ratings", "club_list", "prizes method"];
const ONLY_IN = { board: "boards", clubs: "schools", club_minimum: "schools", category: "categories" };

/** {id, name, title, view, sections, at}, and `together` while all the sections are shown. */
export let work = null;

export const section = () => work.sections[work.at];
export const picked = (values, keys) => Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
const without = (values, keys) => Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key)));

/** The kind of list that a setting belongs to, if it belongs to one. */
export const kindOf = (option) => ONLY_IN[option];

/** Whether a setting is held back, since it does not apply to the kind of list that is shown. */
export function waits(option, { kind, play_off }) {
  if (option === "play_off") return !play_off?.includes(";"); // until it has a second side
  if (kindOf(option)) return kindOf(option) !== kind;
  return kind === "schools" && ["min_games", "crosstable", "show"].includes(option);
}

/** The first file that what is shown lacks: its section, its setting, and {name, link}. */
export function firstMissing() {
  const shown = work.together ? work.sections : [section()];
  return shown.flatMap((part) => Object.entries(part.missing ?? {}).map((entry) => [part, ...entry]))[0];
}

/** A section as its teams have it, or their players. */
export function onSide(part, players) {
  const { values, otherSide } = part;
  if (!otherSide || Boolean(values.players) === players) return part;
  return { ...part, fund: otherSide.fund, values: { ...without(values, OF_A_SIDE), ...otherSide.values, kind: otherSide.kind, players } };
}

/** Whether anything was entered for the side that `part` shows. */
export const hasEntries = ({ values, fund }) => Object.keys({ ...picked(values, OF_A_SIDE), ...fund }).length > 0;

function show() {
  fill(section().values);
  showFund(section().fund);
  byId("title").value = work.title;
}

export const newId = () => `${Date.now()} ${Math.random()}`;

export function newWork(name, sections, title = "") {
  return { id: newId(), name, title, view: "standings", sections, at: 0 };
}

export const workOn = (source) => newWork(source?.name ?? "", [{ label: "", source, values: {}, fund: {} }]);

export function takeUp(chosen) {
  work = chosen;
  show();
}

/** Note down what the fields hold. If they now ask for the other side, its settings take over. */
export function noteDown() {
  const [own, values] = [section(), filled()];
  const [turned, { kind }] = [values.players !== own.values.players, own.values];
  Object.assign(own, { values, fund: fundKeys() });
  work.title = byId("title").value.trim();
  if (!turned) return;
  const entered = own.otherSide ?? { values: {}, fund: {} };
  own.otherSide = { values: picked(values, OF_A_SIDE), fund: own.fund, kind };
  Object.assign(own, { values: { ...without(values, OF_A_SIDE), ...entered.values }, fund: entered.fund });
  show();
}

/** Change what the sections hold, and bring the fields into line. */
export function amend(change) {
  noteDown();
  change();
  show();
}

export const goTo = (at) => amend(() => Object.assign(work, { at, together: false }));

/** Give every section the list, the rules and the lists of people of the one in hand. */
export function share() {
  amend(() => {
    const shared = picked(section().values, SHARED);
    for (const each of work.sections) each.values = { ...without(each.values, SHARED), ...shared };
  });
}

/** The file has turned out to hold these sections. What names people so far is the first one's. */
export function divide(labels) {
  amend(() => {
    const [first] = work.sections;
    const others = labels.slice(1).map(() => ({ source: first.source, values: picked(first.values, SHARED), fund: {} }));
    work.sections = [first, ...others].map((each, at) => ({ ...each, label: labels[at], values: { ...each.values, section: labels[at] } }));
  });
}
