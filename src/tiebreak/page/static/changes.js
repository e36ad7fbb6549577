// The results that were entered: what-ifs, and corrections, which are official.

import { all, byId, iconButton, redraw, valuesOf, write } from "./fields.js";
import { mention, nameOf, numberOf, pretty } from "./people.js";
import { section } from "./work.js";

export const BYES = { bye: "Pairing bye", full: "Full-point bye", half: "Half-point bye", zero: "No points" };
const CHANGE = /^(?:(\d+):)?([^:=]+):([^:=]+)(?::(\d+))?=(.+)$/;

function read(text) {
  const [, round, first, second, board, result] = text.match(CHANGE)?.map((part) => part?.trim()) ?? [];
  return { round, sides: [first, second], board, result };
}

function worded(text) {
  const { round, sides: [first, second], board, result } = read(text);
  if (!result) return text;
  const what = second === "0" ? `: ${BYES[result] ?? result}` : ` ${pretty(result)} ${nameOf(second)}`;
  return `${round ? `R${round} ` : ""}${nameOf(first)}${what}${board ? `, board ${board}` : ""}`;
}

/** Whether a change is of this game or bye. Those of a match include those of its boards. */
function isOf({ round, sides: [first, second = 0], board }, text) {
  const change = read(text);
  const numbers = change.sides.map(numberOf);
  const samePair = numbers.includes(first) && numbers.includes(second);
  return samePair && Number(change.round ?? round) === round && (!board || Number(change.board) === board);
}

const others = (option, game) => valuesOf(option).filter((text) => !isOf(game, text));

/** Enter the result of `game`, which is {round, sides, board}. The file's own needs no entry. */
export function enter(editor, game, result, filed) {
  const wholeMatch = (text) => !read(text).board && isOf({ ...game, board: null }, text);
  const overridden = game.board && [...valuesOf("set"), ...valuesOf("correct")].some(wholeMatch);
  if (result === filed && !overridden) return write(editor, { set: others("set", game), correct: others("correct", game) });
  const [first, second = 0] = game.sides.map(mention);
  const where = [game.round, first, second, ...(game.board ? [game.board] : [])];
  write(editor, { set: [...others("set", game), `${where.join(":")}=${result}`] });
}

function makeOfficial(editor) {
  const games = valuesOf("set").map(read).map(({ round, sides, board }) => ({ round: Number(round), sides: sides.map(numberOf), board: Number(board) }));
  const standing = valuesOf("correct").filter((text) => !games.some((game) => !game.sides.includes(null) && isOf(game, text)));
  write(editor, { correct: [...standing, ...valuesOf("set")], set: [] });
}

export function showChanges() {
  const item = (option, text) => {
    const undo = () => write(byId("changed"), { [option]: valuesOf(option).filter((each) => each !== text) });
    const official = option === "correct" && make("small", " Official");
    return make(`li.${option}`, make("span", worded(text), official), iconButton("×", `Undo ${worded(text)}`, undo));
  };
  const items = ["correct", "set"].flatMap((option) => valuesOf(option).map((text) => item(option, text)));
  if (section().otherSide?.values.set) items.push(make("li", make("span", "The what-ifs of the other view do not count in this view.")));
  redraw(byId("changes"), items, byId("enter"));
  byId("changed").classList.toggle("idle", !items.length);
  const count = valuesOf("set").length;
  for (const line of all(".what-ifs")) {
    line.classList.toggle("none", !count);
    line.firstElementChild.textContent = `${count} what-if${count === 1 ? "" : "s"}`;
  }
}

for (const line of all(".what-ifs")) {
  const [official, takeBack] = line.querySelectorAll("button");
  official.addEventListener("click", () => makeOfficial(line));
  takeBack.addEventListener("click", () => write(line, { set: [] }));
}
