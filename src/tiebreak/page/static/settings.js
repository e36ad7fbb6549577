// The editors of the list and of results. They write into the fields that the command's -t and
// --set stand for, so that typing and clicking cannot disagree.

import { openLesson } from "./lesson.js";
import { all, byId, control, controlOf, editorOf, fields } from "./requests.js";

const UNPLAYED = { "+/-": "White wins by forfeit", "-/+": "Black wins by forfeit", "*": "Playing" };
const NO_EVENT = { names: {}, rounds: 0, results: [] };
let list = []; // [code, name], as the server last gave it
let event = NO_EVENT;
let games = [];
let added = -Infinity; // when "Add" was last used
const DOUBLE_TAP = 500; // milliseconds

const OF_THE_FIELD = ["set", "correct", "penalty", "withdrawn", "exclude", "play_off"];
const fieldChosen = () => ({ players: control("players").checked, section: control("section").value.trim() });
let fieldShown = null;

/** What was set for each other field: another section, or the teams while their players are shown. */
export const waiting = {};
export const namesShown = () => event.names;

/** Start number 3 is somebody else in each field, so each has its own settings. */
export function swapFields() {
  const [left, entered] = [fieldShown ?? fieldChosen(), fieldChosen()];
  const ofTheSide = ["tiebreaks", ...(left.players ? ["board", "min_games"] : ["primary"])];
  const kept = {};
  for (const option of [...OF_THE_FIELD, ...(left.players === entered.players ? [] : ofTheSide)]) {
    if (control(option).value) kept[option] = control(option).value;
    control(option).value = "";
  }
  waiting[JSON.stringify(left)] = kept;
  for (const [option, value] of Object.entries(waiting[JSON.stringify(entered)] ?? {})) control(option).value = value;
  delete waiting[JSON.stringify(entered)];
  fieldShown = entered;
}

export const codes = () => list.map(([code]) => code).join(" ") || "PTS";
const pretty = (result) => result.replaceAll("1/2", "½").replace(/(\d|½)-/, "$1–");
const typedChanges = () => control("set").value.split(/\s+/).filter(Boolean);

function isSet(field) {
  const input = controlOf(field);
  return !field.hidden && !editorOf(field) && Boolean(input.type === "checkbox" ? input.checked : input.value);
}

/** Make the list that is shown the user's own, so that it is no longer a guess. */
export const confirmList = () => write("tiebreaks", codes());

function write(option, value) {
  control(option).value = value;
  editorOf(fields(option)[0]).dispatchEvent(new Event("edit", { bubbles: true }));
}

/** Replace an element's children, and keep the focus on the one that has the same `data-key`. */
function redraw(element, children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children);
  if (!key) return;
  const same = [...element.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  (same ?? element.closest("section").querySelector("select:not([hidden])")).focus();
}

function offer(select, choices) {
  const chosen = select.value;
  const kept = select.options[0]?.value === "" ? [select.options[0]] : [];
  select.replaceChildren(...kept, ...choices.map(([value, text]) => new Option(text, value)));
  if (choices.some(([value]) => String(value) === chosen)) select.value = chosen;
  else select.selectedIndex = 0;
}

function iconButton(sign, label, key, act, enabled = true) {
  const attributes = { type: "button", title: label, "aria-label": label, "data-key": key };
  // A new row appears where "Add" was, under the second tap of two.
  const click = ({ detail, timeStamp }) => (detail && timeStamp - added < DOUBLE_TAP) || act();
  return make("button.icon", { ...attributes, "aria-disabled": String(!enabled), click: enabled && click }, sign);
}

function editList(changed) {
  list = changed;
  drawList();
  confirmList();
}

function drawList() {
  const swapped = (at) => list.toSpliced(at, 2, list[at + 1], list[at]);
  const item = ([code, name], at) =>
    make(
      "li",
      make("span", name, " ", make("code", code)),
      iconButton("?", `How ${name} works`, `learn ${code}`, () => openLesson(code, name)),
      iconButton("↑", `Move ${name} up`, `up ${code}`, () => editList(swapped(at - 1)), at > 0),
      iconButton("↓", `Move ${name} down`, `down ${code}`, () => editList(swapped(at)), at < list.length - 1),
      iconButton("×", `Remove ${name}`, `remove ${code}`, () => editList(list.toSpliced(at, 1))),
    );
  redraw(byId("list").querySelector("ol"), list.map(item));
}

function drawGames() {
  const round = Number(byId("game-round").value);
  offer(
    byId("game"),
    games
      .filter((game) => game[0] === round)
      .map(([, white, black]) => [`${round}:${white}:${black}`, `${event.names[white]} – ${event.names[black]}`]),
  );
  drawResults();
}

function drawResults() {
  const game = byId("game").value;
  byId("game").title = byId("game").selectedOptions[0]?.text ?? "";
  const entered = games.find((each) => each.slice(0, 3).join(":") === game)?.[3];
  const button = (result) => {
    const attributes = { type: "button", "data-key": result, "aria-pressed": String(result === entered) };
    const words = UNPLAYED[result] ?? false;
    const label = result === "*" ? words : pretty(result);
    const others = () => typedChanges().filter((change) => !change.startsWith(`${game}=`));
    const click = () => write("set", [...others(), `${game}=${result}`].join(" "));
    return make("button.button", { ...attributes, title: words, "aria-label": words, click }, label);
  };
  redraw(byId("results"), game ? [...event.results, ...Object.keys(UNPLAYED)].map(button) : []);
}

function drawChanges() {
  const item = (change) => {
    const [, round, white, black, result] = change.match(/^(\d+):(\d+):(\d+)=(.+)/) ?? [];
    const known = event.names[white] && event.names[black];
    const text = known ? `R${round} ${event.names[white]} ${pretty(result)} ${event.names[black]}` : change;
    const undo = () => write("set", typedChanges().filter((each) => each !== change).join(" "));
    return make("li", make("span", text), iconButton("×", `Undo ${text}`, change, undo));
  };
  const elsewhere = Object.values(waiting).some((kept) => kept.set);
  const waits = elsewhere ? [make("li", make("span", "The results changed in another view do not count in this view."))] : [];
  redraw(byId("changes"), [...typedChanges().map(item), ...waits]);
}

/** Bring every control into line with the server's answer. */
export function showSettings(answer) {
  fieldShown ??= fieldChosen();
  event = answer.event ?? event;
  // An audit is sent no list, so its answer does not know of the user's own.
  if (!(byId("list").hidden && control("tiebreaks").value)) list = answer.tiebreaks ?? list;
  drawList();
  byId("list-reset").textContent = control("tiebreaks").value ? "Reset" : "Confirm";
  byId("list-reset").hidden = !control("tiebreaks").value && !answer.ranking?.guessed;
  const inUse = all("#more [data-option]").filter(isSet).length;
  byId("in-use").textContent = inUse ? `${inUse} in use` : "";
  control("tiebreaks").placeholder = codes();
  for (const option of all("[data-for-teams]")) option.hidden = option.disabled = !event.teams;
  drawChanges();
  const ofPlayers = control("players").checked;
  byId("sides").hidden = !(event.teams || ofPlayers);
  for (const button of byId("sides").children) button.ariaPressed = String("players" in button.dataset === ofPlayers);
  if (!answer.event) return;

  const rounds = Array.from({ length: event.rounds }, (_, at) => [at + 1, `Round ${at + 1}`]);
  offer(control("round"), rounds);
  fields("round")[0].classList.toggle("idle", !event.rounds);
  for (const option of ["primary", "players", "board"]) {
    const [field] = fields(option);
    field.classList.toggle("idle", !event.teams && !isSet(field) && !control("players").checked);
  }
  if (!answer.ranking) return;

  const { rules, ranks } = answer.ranking;
  const book = control("rules");
  book.options[0].text = book.value ? "Automatic" : `Automatic: ${rules}`;
  byId("about-rules").textContent = [...book.options].find((each) => each.value === rules)?.title ?? "";
  const byRank = Object.keys(ranks).sort((a, b) => ranks[a] - ranks[b]);
  offer(control("player"), byRank.map((number) => [number, event.names[number]]));
  games = answer.ranking.games;
  const played = [...new Set(games.map(([round]) => round))].sort((a, b) => b - a);
  offer(byId("game-round"), played.map((round) => [round, `${event.rounds ? "Round" : "Meeting"} ${round}`]));
  byId("game-round").hidden = !event.rounds && played.length < 2;
  drawGames();
}

/** Forget what was chosen for another event. */
export function clearSettings() {
  fieldShown = null;
  [list, games, event] = [[], [], NO_EVENT];
  for (const id of ["game-round", "game", "results"]) byId(id).replaceChildren();
}

byId("add").addEventListener("click", ({ timeStamp }) => {
  added = timeStamp;
  const [option] = byId("addition").selectedOptions;
  if (!option.value) return byId("addition").focus();
  editList([...list, [option.value, option.text.replace(/ \(\S+\)$/, "")]]);
  byId("addition").value = "";
});
byId("list-reset").addEventListener("click", () => {
  byId("addition").focus();
  write("tiebreaks", control("tiebreaks").value ? "" : codes());
});
for (const button of byId("sides").children) {
  button.addEventListener("click", () => {
    if (control("players").checked !== "players" in button.dataset) control("players").click();
  });
}
byId("game-round").addEventListener("change", drawGames);
byId("game").addEventListener("change", drawResults);
