// Shows the command's own messages. An option that one names becomes a way to its control.

import { applies, control, controlOf, fields } from "./requests.js";

const box = document.getElementById("problem");
const OPTION = /(?<![\w-])(--[a-z][a-z-]*[a-z]|-t)(?![\w-])/;
const PLACEHOLDER = /(--[a-z-]+) (?:FILE|TABLE|RATING|SEED)\b/g;
let borrowed = []; // [field, the mark that keeps its place]

const optionOf = (flag) => (flag === "-t" ? "tiebreaks" : flag.slice(2).replaceAll("-", "_"));
const fieldFor = (flag, view) => fields(optionOf(flag)).find((field) => applies(field, view));
const editorOf = (field) => document.querySelector(`[data-edits="${field.dataset.option}"]`);

function reveal(field) {
  const input = editorOf(field)?.querySelector("select:not([hidden])") ?? controlOf(field);
  field.classList.remove("idle");
  for (let at = input; (at = at.parentElement.closest("details")); ) at.open = true;
  input.focus();
}

function link(kind, text, act) {
  const button = make(`button.link.${kind}`, { type: "button" }, text);
  button.addEventListener("click", act);
  return button;
}

/** An error in pieces, with a button for each option that has a control in this view. */
function withLinks(text, view) {
  return text.split(OPTION).map((piece, at) => {
    const field = at % 2 && fieldFor(piece, view);
    return field ? link("option", piece, () => reveal(field)) : piece;
  });
}

/** A note in pieces. Its reader has seen no terminal, so each option goes by its control's label. */
export function withLabels(text, view) {
  const [, before, change] = text.match(/^(.*)Try it: --set (\S+)$/s) ?? [];
  if (change) return [before, link("label", "Try it", () => append("set", change))];
  const plain = text.replace(PLACEHOLDER, (all, flag) => (fieldFor(flag, view) ? flag : all));
  const pieces = plain.split(OPTION);
  for (let at = 1; at < pieces.length; at += 2) {
    const field = fieldFor(pieces[at], view);
    if (!field) continue;
    const label = (editorOf(field)?.querySelector("h2") ?? field.querySelector("span")).textContent;
    const [typed, value] = pieces[at + 1].match(/^ ([\w-]+)/) ?? [];
    const choice = [...(controlOf(field).options ?? [])].find((each) => each.value === value);
    if (choice) pieces[at + 1] = pieces[at + 1].slice(typed.length);
    pieces[at] = link("label", `“${label}${choice ? `: ${choice.text}` : ""}”`, () => reveal(field));
  }
  return pieces;
}

function append(option, value) {
  control(option).value = `${control(option).value} ${value}`.trim();
  control(option).dispatchEvent(new Event("change", { bubbles: true }));
}

export function action(label, act) {
  const button = make("button.button", { type: "button" }, label);
  button.addEventListener("click", act);
  return button;
}

const confirmation = (code) => action(`Accept ${code}`, () => append("accept", code));

export function clearProblem() {
  const focused = box.contains(document.activeElement);
  for (const [field, mark] of borrowed) mark.replaceWith(field);
  borrowed = [];
  box.hidden = true;
  box.replaceChildren();
  if (focused) document.getElementById("result").focus();
}

/** Put `lines` after the element `beside`, with the controls that they name and are out of sight. */
export function showProblem(lines, beside, view, more = []) {
  const focused = document.activeElement;
  const stays = box.contains(beside);
  clearProblem();
  if (!stays) beside.after(box);
  const flags = lines.flatMap((line) => line.split(OPTION).filter((_, at) => at % 2));
  const named = new Set(flags.map((flag) => fieldFor(flag, view)).filter(Boolean));
  const items = lines.map((line) => make("li", withLinks(line, view)));
  const atStart = Boolean(box.closest("#start"));
  for (const field of named) {
    const tucked = field.closest("#more") && !["tiebreaks", "set"].includes(field.dataset.option);
    if (!(atStart || tucked) || (field === beside && !stays)) continue;
    const mark = document.createComment("");
    field.replaceWith(mark);
    field.classList.remove("idle");
    field.hidden = false;
    borrowed.push([field, mark]);
  }
  const guesses = new Set([...lines.join(" ").matchAll(/--accept ([a-z][a-z-]*[a-z])/g)].map((m) => m[1]));
  box.append(
    make("ul", { tabindex: lines.length > 4 && "0" }, items),
    make("div.remedies", borrowed.map(([field]) => field), [...guesses].map(confirmation), more),
  );
  box.hidden = false;
  if (box.contains(focused)) focused.focus();
  box.scrollIntoView({ block: "nearest" });
}
