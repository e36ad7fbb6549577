// Entering results as they come in: one round's games, with the answer in sight.

import { BYES, enter } from "./changes.js";
import { byId, control, offer } from "./fields.js";
import { eventShown, nameOf, pretty } from "./people.js";
import { ask } from "./requests.js";
import { section, work } from "./work.js";

const GAME = ["1-0", "1/2-1/2", "0-1"];
const UNPLAYED = { "+/-": "1–0 by forfeit", "-/+": "0–1 by forfeit", "-/-": "Both absent", "*": "Still playing" };
const MOST_IN_BRIEF = 3;
const panel = byId("entering");
let rows = []; // {element, show}, for each game and bye
let drawn = ""; // which games those are

/** One game, board, match or bye. The `usual` results are buttons, and the `rest` are in a list. */
function rowOf(game, names, usual, rest) {
  const title = names.join(" – ");
  let state = null;
  function choose(result) {
    show({ ...state, result });
    enter(panel, game, result, state.filed);
  }
  const button = (result) => make("button.button", { type: "button", value: result, click: () => choose(result) }, pretty(result));
  const [buttons, said] = [usual.map(button), make("small")];
  const list = make(usual.length ? "select.other" : "select", { "aria-label": `${usual.length ? "Other result" : "Result"}: ${title}` });
  list.addEventListener("change", () => choose(list.value));
  const pair = make("span.pair", names.map((name) => make("span", name)), said);
  const element = make("div.game", { role: "group", "aria-label": title }, pair, buttons, list);
  function show({ result, filed }) {
    state = { result, filed };
    const words = (each) => rest[each] ?? pretty(each);
    for (const each of buttons) each.ariaPressed = String(each.value === result);
    const choices = Object.keys({ ...rest, [filed]: 0, [result]: 0 });
    offer(list, choices.map((each) => [each, words(each) + (each === filed && each !== result ? ", as in the file" : "")]));
    list.value = result;
    said.textContent = usual.length && !usual.includes(result) && result !== "*" ? pretty(result) : "";
    element.classList.toggle("finished", result !== "*");
    element.classList.toggle("changed", result !== filed);
  }
  return { element, show };
}

function matchRow(game, endings, boards = []) {
  const scores = Object.fromEntries(endings.map((score) => [score, pretty(score)]));
  const forfeits = { "+/-": "Won by forfeit", "-/+": "Lost by forfeit" };
  const match = rowOf(game, game.sides.map(nameOf), [], { ...scores, ...UNPLAYED, ...forfeits });
  const inner = boards.map(({ names }, at) => {
    const seated = names.map((name, side) => `${name || nameOf(game.sides[side])}`);
    return rowOf({ ...game, board: at + 1 }, [`${at + 1}. ${seated[0]}`, seated[1]], GAME, { "*": UNPLAYED["*"] });
  });
  const summary = make("summary");
  const folded = inner.length > 0 && make("details", summary, inner.map(({ element }) => element));
  function show(now) {
    match.show(now);
    inner.forEach((row, at) => row.show(now.boards[at]));
    summary.textContent = `Boards: ${now.boards?.map(({ result }) => (result === "*" ? "·" : pretty(result).split("–")[0])).join(" ")}`;
  }
  return { element: make("div.match", match.element, folded), show };
}

function showGames({ rounds, round, games, byes, endings }) {
  const { teams, rounds: hasRounds } = eventShown();
  const label = ([each, open]) => [each, `${hasRounds ? "Round" : "Meeting"} ${each}${open ? `: ${open} to go` : ""}`];
  offer(byId("game-round"), Object.entries(rounds).map(label));
  byId("game-round").value = round;
  byId("unlisted").hidden = !games.some(({ unlisted }) => unlisted);
  const now = JSON.stringify([work.id, work.at, round, [...games, ...byes].map(({ sides, boards }) => [sides.map(nameOf), boards?.length])]);
  if (now !== drawn) {
    const game = ({ sides, boards }) =>
      teams ? matchRow({ round, sides }, endings, boards) : rowOf({ round, sides }, sides.map(nameOf), endings, UNPLAYED);
    [rows, drawn] = [[...games.map(game), ...byes.map(({ sides }) => rowOf({ round, sides }, sides.map(nameOf), [], BYES))], now];
    byId("games").replaceChildren(...rows.slice(0, games.length).map(({ element }) => element));
    byId("byes").replaceChildren(...rows.slice(games.length).map(({ element }) => element));
    find();
  }
  [...games, ...byes].forEach((each, at) => rows[at].show(each));
  byId("byes").previousElementSibling.hidden = !byes.length;
}

function find() {
  for (const { element } of rows) {
    element.hidden = !isFound(byId("game-find").value, [...element.querySelectorAll(".pair > span")].map((each) => each.textContent).join(" "));
  }
}

/** Ask for the games, if the list is open. */
export async function refreshGames(signal) {
  if (panel.hidden || work.together) return;
  const round = byId("game-round").value;
  const reopen = work.view === "outlook" && control("reopen").checked;
  const answer = await ask("games", section(), { round, reopen }, signal);
  if (signal.aborted || !answer.games || round !== byId("game-round").value) return;
  section().event = answer.event;
  showGames(answer);
}

/** Start at the round in which games are open, as for another event or section. */
export function forgetGames() {
  drawn = "";
  for (const id of ["game-round", "games", "byes"]) byId(id).replaceChildren();
}

/** The heart of the report, for a screen that has no room for it beside the list. */
export function showBrief(problem = "") {
  const report = byId("result");
  const text = (element) => element.textContent.trim();
  const chances = [...report.querySelectorAll(".bars > span")].map((name) => `${text(name)} ${text(name.nextElementSibling.nextElementSibling)}`);
  const places = [...report.querySelectorAll(".standings tbody tr")].slice(0, MOST_IN_BRIEF).map((row) => `${row.dataset.rank}. ${text(row.querySelector("button"))} ${text(row.querySelector(".points"))}`);
  const lead = problem || report.querySelector(".lead, .empty h1")?.textContent;
  const figures = problem ? [] : chances.length ? [chances.slice(0, MOST_IN_BRIEF + 1).join(" · ")] : places;
  byId("brief").replaceChildren(...figures.map((line) => make("b", line)), make("span", lead));
  for (const button of byId("answers").children) button.ariaPressed = String(button.value === work.view);
}

byId("game-find").addEventListener("input", find);
byId("game-round").addEventListener("change", () => refreshGames(new AbortController().signal));
for (const button of byId("answers").children) button.addEventListener("click", () => byId(`tab-${button.value}`).click());
