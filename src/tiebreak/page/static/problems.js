// Shows our messages. Each comes in pieces: text, and the controls that would mend it.

import { all, applies, byId, controlOf, editorOf, fields, joined, repeats, several } from "./fields.js";
import { followSetting } from "./switches.js";

const box = byId("problem");
let borrowed = []; // [field, the mark that keeps its place]

const fieldFor = (setting, view) => fields(setting).find((field) => applies(field, view));

function reveal(field) {
  const { option } = field.dataset;
  if (["set", "correct"].includes(option)) return byId("enter").click();
  if (editorOf(field) === byId("decisions")) {
    byId("decision-what").value = option;
    byId("decision-what").dispatchEvent(new Event("change"));
  }
  const input = editorOf(field)?.querySelector("select:not([hidden])") ?? controlOf(field);
  field.classList.remove("idle");
  for (let at = input; (at = at.parentElement.closest("details")); ) at.open = true;
  input.focus();
}

function give(field, value) {
  const input = controlOf(field);
  if (input.type === "checkbox") input.checked = true;
  else input.value = repeats(field) ? joined([...several(input.value).filter((each) => each !== joined(value)), value]) : value;
  followSetting(field.dataset.option);
}

/** Follow a button: give each setting its value, open a tab, or go to a control that gets no value. */
export function follow({ command, setting, value, also = "[]" }, view) {
  if (setting === "format") return all(`#downloads [data-format=${value}]`).at(-1).click(); // the event's, not the view's
  const tabs = all("[role=tab]").map((tab) => tab.dataset.view);
  const to = command ?? [view, ...tabs].find((each) => fieldFor(setting, each));
  const field = fieldFor(setting, to);
  if (value !== undefined) {
    for (const [name, given] of [[setting, value], ...JSON.parse(also)]) give(fieldFor(name, to), String(given));
    byId("result").focus({ preventScroll: true }); // the button is about to go
  }
  if (to !== view) byId(`tab-${to}`).click();
  else if (value !== undefined) controlOf(field).dispatchEvent(new Event("change", { bubbles: true }));
  if (field && value === undefined) reveal(field);
  else if (byId("main").getBoundingClientRect().top < 0) byId("main").scrollIntoView();
}

/** The same button as in an article. */
function drawn(piece) {
  if (!piece.label) return piece;
  const { label, href, ...data } = piece;
  if (href) return make("a", { href, target: "_blank", rel: "noreferrer" }, label);
  const button = make(data.also ? "button.button.action" : "button.link.label", { type: "button" }, label);
  Object.assign(button.dataset, data);
  return button;
}

const settingsIn = (errors) => errors.flat().flatMap((piece) => piece.setting ?? []);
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
  const own = byId("desk").matches(".together") ? [] : errors; // the fields are one section's
  const named = new Set(settingsIn(own).map((setting) => fieldFor(setting, view)).filter(Boolean));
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
  // Whoever is typing elsewhere is not dragged away.
  if (!document.activeElement.closest("#fund")) box.scrollIntoView({ block: "nearest" });
}
