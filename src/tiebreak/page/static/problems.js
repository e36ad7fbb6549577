// Shows our messages. Each comes in pieces: text, and the controls that would mend it.

import { applies, byId, controlOf, editorOf, fields, repeats } from "./requests.js";

const box = byId("problem");
let borrowed = []; // [field, the mark that keeps its place]

const fieldFor = (setting, view) => fields(setting).find((field) => applies(field, view));

function reveal(field) {
  const input = editorOf(field)?.querySelector("select:not([hidden])") ?? controlOf(field);
  field.classList.remove("idle");
  for (let at = input; (at = at.parentElement.closest("details")); ) at.open = true;
  input.focus();
}

/** Follow a remedy: open its tab, give its setting the value that it names, or go to its control. */
export function follow({ command, setting, value }, view) {
  if (command) return byId(`tab-${command}`).click();
  const field = fieldFor(setting, view);
  if (!field) return;
  if (value === undefined) return reveal(field);
  const input = controlOf(field);
  if (input.type === "checkbox") input.checked = true;
  else input.value = repeats(view, setting) ? `${input.value} ${value}`.trim() : value;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The same button as in a report's notes. */
function drawn(piece) {
  if (!piece.label) return piece;
  const button = make("button.link.label", { type: "button" }, piece.label);
  for (const key of ["command", "setting", "fundkey", "value"]) if (piece[key] != null) button.dataset[key] = piece[key];
  return button;
}

export const settingsIn = (errors) => errors.flat().flatMap((piece) => piece.setting ?? []);
export const plainly = (errors) => errors.flat().map((piece) => piece.label ?? piece).join("");
export const action = (label, click) => make("button.button", { type: "button", click }, label);

export function clearProblem() {
  const focused = box.contains(document.activeElement);
  for (const [field, mark] of borrowed) mark.replaceWith(field);
  borrowed = [];
  box.hidden = true;
  box.classList.remove("question");
  box.replaceChildren();
  if (focused) byId("result").focus();
}

/** Put `errors` after the element `beside`, with the controls that they name and are out of sight. */
export function showProblem(errors, beside, view, more = []) {
  const focused = document.activeElement;
  const stays = box.contains(beside);
  clearProblem();
  if (!stays) beside.after(box);
  const named = new Set(settingsIn(errors).map((setting) => fieldFor(setting, view)).filter(Boolean));
  const items = errors.map((error) => make("li", [error].flat().map(drawn)));
  const atStart = Boolean(box.closest("#start"));
  for (const field of named) {
    const tucked = field.closest("#more") && !editorOf(field);
    if (!(atStart || tucked) || (field === beside && !stays)) continue;
    const mark = document.createComment("");
    field.replaceWith(mark);
    field.classList.remove("idle");
    field.hidden = false;
    borrowed.push([field, mark]);
  }
  box.append(
    make("ul", { tabindex: errors.length > 4 && "0" }, items),
    make("div.remedies", borrowed.map(([field]) => field), more),
  );
  box.hidden = false;
  if (box.contains(focused)) focused.focus();
  box.scrollIntoView({ block: "nearest" });
}
