// Shows the command's own messages. An option that one names becomes a way to its control.

import { applies, control, controlOf, fields } from "./requests.js";

const box = document.getElementById("problem");
const OPTION = /(?<![\w-])(--[a-z][a-z-]*[a-z]|-t)(?![\w-])/;
let borrowed = []; // [field, the mark that keeps its place]

const optionOf = (flag) => (flag === "-t" ? "tiebreaks" : flag.slice(2).replaceAll("-", "_"));
const fieldFor = (flag, view) => fields(optionOf(flag)).find((field) => applies(field, view));

function reveal(field) {
  const editor = document.querySelector(`[data-edits="${field.dataset.option}"] select`);
  const input = editor ?? controlOf(field);
  field.classList.remove("idle");
  for (let at = input; (at = at.parentElement.closest("details")); ) at.open = true;
  input.focus();
}

/** `text` in pieces, with a button for each option that has a control in this view. */
export function withLinks(text, view) {
  return text.split(OPTION).map((piece, at) => {
    const field = at % 2 && fieldFor(piece, view);
    if (!field) return piece;
    const button = make("button.link.option", { type: "button" }, piece);
    button.addEventListener("click", () => reveal(field));
    return button;
  });
}

export function action(label, act) {
  const button = make("button.button", { type: "button" }, label);
  button.addEventListener("click", act);
  return button;
}

function confirmation(code) {
  return action(`Accept ${code}`, () => {
    control("accept").value = `${control("accept").value} ${code}`.trim();
    control("accept").dispatchEvent(new Event("change", { bubbles: true }));
  });
}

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
