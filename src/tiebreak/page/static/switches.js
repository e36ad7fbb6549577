// Who is ranked: which section, and its teams, players, boards, schools or one category.

import { accepts, all, byId, control, fields, offer, redraw, valuesOf, write } from "./fields.js";
import { eventShown } from "./people.js";
import { divide, goTo, kindOf, section, waits, work } from "./work.js";

const USUAL = { boards: { board: 1 }, schools: { clubs: 4 } };
const SETTING_OF = { boards: "board", schools: "clubs", categories: "category" };
const switches = byId("switches");

const pressed = (text, isOn, click) => make("button.button", { type: "button", "data-key": text, "aria-pressed": String(isOn), click }, text);

function chooseKind(kind, ofPlayers) {
  control("players").checked = ofPlayers;
  const unset = Object.entries(USUAL[kind] ?? {}).filter(([option]) => !control(option).value);
  write(switches, { kind, ...Object.fromEntries(unset) });
}

/** A remedy may set what belongs to another kind of list, which then has to be the one shown. */
export function followSetting(option) {
  if (option === "players" && !control("players").checked) control("kind").value = "";
  if (!kindOf(option) || !control(option).value) return;
  control("kind").value = kindOf(option);
  control("players").checked = Boolean(eventShown().inTeams);
}

/** Show one section, or without a label all of them. */
export function chooseSection(label) {
  if (work.sections.length < 2 && section().found) divide(section().found);
  const at = work.sections.findIndex((each) => each.label === label);
  if (at >= 0) goTo(at);
  else work.together = !label;
  switches.dispatchEvent(new Event("turn", { bubbles: true }));
}

/** A reader that took the first of several tables has `found` the others. None is chosen as yet. */
function showSections() {
  const several = work.sections.length > 1;
  const labels = several ? work.sections.map(({ label }) => label) : (section().found ?? []);
  const button = (label, at) => pressed(label, several && !work.together && at === work.at, () => chooseSection(label));
  const whole = several && pressed("All sections", Boolean(work.together), () => chooseSection());
  // Confirming that play-off games stay out chooses the only section.
  const undo = !several && control("section").value && pressed("Ask again about the games left out", false, () => write(switches, { section: "" }));
  byId("share").hidden = !several;
  redraw(byId("sections"), [...labels.map(button), whole, undo].filter(Boolean));
}

function showKinds() {
  const { inTeams, hasPlayers, boards } = eventShown();
  const offered = (kind) => accepts(work.view, SETTING_OF[kind]) && (work.view !== "compare" || control("sensitive").checked);
  const kind = offered(control("kind").value) ? control("kind").value : "";
  const ofPlayers = control("players").checked;
  const button = (text, its, players) => pressed(text, its === kind && players === ofPlayers, () => chooseKind(its, players));
  const buttons = [
    (inTeams || ofPlayers) && button("Teams", "", false),
    (hasPlayers || ofPlayers) && button("Players", "", Boolean(inTeams || ofPlayers)),
    boards > 0 && offered("boards") && button("Boards", "boards", true),
    hasPlayers && !inTeams && offered("schools") && button("Schools", "schools", false),
    hasPlayers && offered("categories") && button("Categories", "categories", inTeams),
  ].filter(Boolean);
  redraw(byId("kinds"), buttons.length > 1 && work.view !== "advise" ? buttons : []);
  for (const part of all("[data-of-kind]")) part.hidden = part.dataset.ofKind !== kind;
  if (boards) offer(control("board"), Array.from({ length: boards }, (_, at) => [at + 1, `Board ${at + 1}`]));
  for (const field of all("#more [data-option]")) {
    field.classList.toggle("waiting", waits(field.dataset.option, { kind, play_off: ";" }));
  }
}

/** One list for each fact that the event has. Each holds one of the category's conditions. */
function showCategories() {
  const chosen = valuesOf("category");
  const choose = (isOwn, value) => write(switches, { category: [...valuesOf("category").filter((each) => !isOwn(each)), value].filter(Boolean) });
  const field = (label, input) => make("div.field", make("label", make("span", label), input));
  const list = ([label, conditions]) => {
    const isOwn = (each) => conditions.some(([value]) => value === each);
    const select = make("select", { "data-key": label, change: () => choose(isOwn, select.value) }, new Option("Any", ""));
    offer(select, conditions);
    select.value = chosen.find(isOwn) ?? "";
    return field(label, select);
  };
  const { categories } = eventShown();
  const isDay = (each) => each.startsWith("age_on=");
  const day = make("input", { type: "date", "data-key": "day", value: chosen.find(isDay)?.split("=")[1] ?? "" });
  day.addEventListener("change", () => choose(isDay, day.value && `age_on=${day.value}`));
  const byAge = chosen.some(isDay) || categories.Age?.some(([value]) => chosen.includes(value));
  const drawn = JSON.stringify([categories, byAge, chosen.filter((each) => !isDay(each))]);
  if (byId("conditions").dataset.drawn === drawn) return; // a date is typed in several steps
  byId("conditions").dataset.drawn = drawn;
  redraw(byId("conditions"), [...Object.entries(categories).map(list), ...(byAge ? [field("Ages count on", day)] : [])]);
}

export function showSwitches({ sections, event }) {
  if (event) section().found = sections;
  showSections();
  showKinds();
  showCategories();
  fields("primary")[0].classList.toggle("idle", !eventShown().teams && !control("primary").value);
}

for (const button of all("[data-choose]")) button.addEventListener("click", () => control(button.dataset.choose).click());
