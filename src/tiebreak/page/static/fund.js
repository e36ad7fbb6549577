// The editor of the prizes. Its cards are the tables of a prize file, which is what gets sent.

import { controlsOf, fill, keysOf, plainKey, put, want } from "./fund-card.js";
import { isTable } from "./toml.js";

const byId = (id) => document.getElementById(id);
const [editor, places, categories] = ["fund", "fund-places", "categories"].map(byId);
const method = editor.querySelector("[data-option=method] select");
const CONDITIONS = "rating_under rating_from unrated age_under age_from sex grade club federation board min_games include".split(" ");
/** For each button that adds a card: the keys that it starts with, and the conditions that it shows. */
const STARTS = {
  rating: [{}, "rating_under", "rating_from"],
  age: [{}, "age_under", "age_from"],
  women: [{ sex: "f" }],
  grades: [{ grade: "each" }],
  schools: [{ name: "School" }],
  boards: [{ board: "each" }, "min_games"],
  others: [{}, "name", "club", "federation", "include"],
};
let besideTeams = false; // whether a prize for players has to say that it is one
let accepted; // the codes of the guesses that have been confirmed

const cards = (table) => [...categories.children].filter((card) => !table || card.dataset.table === table);
const confirmed = () => [accepted ?? []].flat();
const has = (keys, ...some) => some.some((key) => String(keys[key] ?? "") !== "");
const isBlank = (card) => card.dataset.table === "category" && Object.keys(keysOf(card)).every((key) => key === "age_on");

/** What a category is called until it is given a name. With `each`, the board or grade follows. */
function usualName(keys) {
  const span = (from, under) => (from && under ? `${from} to ${under - 1}` : under ? `under ${under}` : from && `${from}+`);
  const [ages, ratings] = [span(keys.age_from, keys.age_under), span(keys.rating_from, keys.rating_under)];
  const numbered = (word, value) => value && (value === "each" ? word : `${word} ${[value].flat().join(", ")}`);
  const parts = [
    { f: "women", m: "men" }[keys.sex],
    ages && (keys.age_from ? `aged ${ages}` : ages),
    ratings ? `rated ${ratings}` : keys.unrated === true && "unrated",
    [keys.club, keys.federation].flat().filter(Boolean).join(", "),
    numbered("grade", keys.grade),
    keys.board !== "any" && numbered("board", keys.board),
  ];
  const name = parts.filter(Boolean).join(", ").slice(0, 100) || (keys.board ? "best player" : "");
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function tableOf(card) {
  const keys = keysOf(card);
  const name = card.dataset.table === "category" && usualName(keys);
  return name ? { name, ...keys } : keys;
}

/** What the editor holds, as the keys of a prize file. */
export function fundKeys() {
  const keys = keysOf(places);
  if (accepted !== undefined) keys.accept = accepted;
  for (const card of cards().filter((each) => !isBlank(each))) {
    const { table } = card.dataset;
    keys[table] = table === "category" ? [keys.category ?? [], tableOf(card)].flat() : tableOf(card);
  }
  return keys;
}

/** The first thing without which no event could have these prizes: a question, and its control. */
function lacking() {
  const [top, lists] = [keysOf(places), cards().filter((card) => !isBlank(card))];
  const ask = (question, card, key) => [question, controlsOf(card, key)[0]];
  if (!lists.length && !has(top, "places", "trophies", "qualify")) return ["What are the prizes?"];
  for (const card of lists) {
    const [keys, { table }, title] = [tableOf(card), card.dataset, card.querySelector("legend").textContent];
    if (card.querySelector(".strays button")) return []; // a misspelt key may be what is lacking
    if (table === "clubs" && !has(keys, "best")) return ask("How many scores count for a school or club?", card, "best");
    if (table === "category" && !has(keys, ...CONDITIONS)) return ["Who is the new prize for?", card.querySelector(".wanted [data-fund]")];
    if (table === "category" && !has(keys, "name")) return ask("What is the new prize called?", card, "name");
    if (!has(keys, "prizes", "trophies", "qualify", "limit")) return ask(`What are the prizes for “${title}”?`, card, "prizes");
    if (has(keys, "age_under", "age_from") && !has({ ...top, ...keys }, "age_on")) return ask("On which day do ages count?", card, "age_on");
  }
  const cash = [top.places, ...lists.map((card) => keysOf(card).prizes)].some((each) => /[1-9]/.test(each ?? ""));
  return cash && !method.value ? ["How does a tie share the cash?", method] : [];
}

/** What has to be answered before there is a prize list, if anything. */
export function openQuestion() {
  redraw();
  return lacking()[0];
}

/** A control comes into sight once another raises its question. */
function redraw() {
  for (const card of [places, ...cards()]) {
    const [keys, [count, names]] = [keysOf(card), controlsOf(card, "trophies")];
    count.disabled = Boolean(names.value.trim());
    if (count.disabled) count.value = "";
    if (card === places) continue;
    const { table } = card.dataset;
    const [name] = controlsOf(card, "name");
    name.placeholder = { clubs: "Club", boards: "Board" }[table] ?? usualName(keys);
    card.querySelector("legend").textContent = name.value.trim() || name.placeholder || "New prize";
    if (has(keys, "rating_under", "rating_from")) want(controlsOf(card, "unrated")[0]);
    if (has(keys, "age_under", "age_from") && !has(keysOf(places), "age_on")) want(controlsOf(card, "age_on")[0]);
  }
  for (const field of editor.querySelectorAll(".asked")) field.classList.remove("asked");
  lacking()[1]?.closest(".field").classList.add("asked", "wanted");
  const count = confirmed().length;
  byId("confirmed").hidden = !count;
  byId("confirmed").firstChild.textContent = `You have confirmed ${count === 1 ? "a guess" : `${count} guesses`}.`;
}

function edited() {
  redraw();
  editor.dispatchEvent(new Event("edit", { bubbles: true }));
}

function addCard(table, keys) {
  const template = byId(table === "clubs" ? "fund-clubs" : "fund-category");
  const card = document.importNode(template.content.firstElementChild, true);
  const { name, ...unnamed } = keys;
  card.dataset.table = table;
  // The usual name goes on following the conditions.
  fill(card, table === "category" && name === usualName(keys) ? unnamed : keys);
  categories.append(card);
  return card;
}

/** Show the keys of a prize file. Dates are given as ISO text. */
export function showFund(keys) {
  categories.replaceChildren();
  places.classList.remove("unfolded");
  accepted = undefined;
  const own = ([written, value]) => {
    const [key, tables] = [plainKey(written), [value].flat()];
    const areCards = key === "category" ? tables.every(isTable) : ["clubs", "boards"].includes(key) && isTable(value);
    if (areCards) for (const table of tables) addCard(key, table);
    if (key === "accept") accepted = value;
    return !areCards && key !== "accept";
  };
  fill(places, Object.fromEntries(Object.entries(keys).filter(own)));
  redraw();
}

/** Offer only the kinds of prize that this event can have. */
export function offerPrizes({ teams, inTeams, boards }) {
  besideTeams = Boolean(teams && boards);
  editor.querySelector("[data-adds=boards]").hidden = !boards;
  editor.querySelector("[data-adds=schools]").hidden = Boolean(inTeams);
}

function add(kind) {
  const [keys, ...shown] = STARTS[kind];
  const card = kind === "schools" ? (cards("clubs")[0] ?? addCard("clubs", keys)) : addCard("category", keys);
  if (besideTeams && ["age", "women", "grades"].includes(kind)) put(card, "board", "any");
  const day = cards().map((each) => keysOf(each).age_on).findLast(Boolean);
  if (kind === "age" && day) put(card, "age_on", day);
  for (const key of shown) want(controlsOf(card, key)[0]);
  if (kind === "schools") want(controlsOf(card, "name")[0], false);
  edited();
  card.querySelector(Object.keys(keys).length ? ".field:not(.rare) input" : ".wanted input").focus();
}

const DOES = {
  unfold(card, button) {
    button.ariaExpanded = String(card.classList.toggle("unfolded"));
    button.textContent = card.matches(".unfolded") ? "Less" : "More";
  },
  raise(card) {
    card.after(card.previousElementSibling);
    edited();
  },
  remove(card) {
    card.remove();
    byId("add-prizes").querySelector("button").focus();
    edited();
  },
  doubt() {
    accepted = undefined;
    edited();
  },
};

/** Follow a message's button: go to the control at `path`, or give it the answer `value`. */
function follow(path, value) {
  if (path === "confirm" || path === "accept") {
    const codes = [...confirmed().filter((code) => code !== value), ...(path === "confirm" ? [value] : [])];
    accepted = codes.length ? codes : undefined;
    return edited();
  }
  const steps = path.split(".");
  const [key, [table, index = 0]] = [steps.pop(), steps];
  const card = table ? cards(table).filter((each) => !isBlank(each))[index] : places;
  if (!card) return;
  if (value !== undefined) {
    put(card, key, JSON.parse(value));
    return edited();
  }
  const control = controlsOf(card, key).find((each) => !each.disabled);
  want(control);
  control.focus();
}

editor.addEventListener("click", ({ target }) => {
  if (target.dataset.adds) add(target.dataset.adds);
  DOES[target.dataset.does]?.(target.closest("fieldset"), target);
});
editor.addEventListener("input", ({ target }) => {
  if (target.dataset.fund) want(target);
  redraw();
});
editor.addEventListener("change", ({ target }) => target.closest("[data-option]") || edited());
document.addEventListener("click", ({ target }) => {
  // While all the sections are shown, the editor is hidden and holds the prizes of only one.
  if (target.dataset?.fundkey && editor.checkVisibility()) follow(target.dataset.fundkey, target.dataset.value);
});
