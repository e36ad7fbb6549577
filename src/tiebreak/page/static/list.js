// The editor of the list of tie-breaks.

import { all, byId, control, iconButton, redraw, write } from "./fields.js";
import { openLesson } from "./lesson.js";
import { eventShown } from "./people.js";

let list = []; // {code, name}, and what it `needs` if it has to wait

export const codes = (listed = list) => listed.map(({ code }) => code).join(" ") || "PTS";

/** Make the list that is shown the user's own, so that it is no longer a guess. */
const confirmList = () => write(byId("list"), { tiebreaks: codes() });

function editList(changed) {
  list = changed;
  drawList();
  confirmList();
}

function drawList() {
  const swap = (at) => list[at] && list[at + 1] && (() => editList(list.toSpliced(at, 2, list[at + 1], list[at])));
  const item = ({ code, name, needs }, at) =>
    make(
      "li",
      make("span", name, " ", make("code", code), needs && make("small", ` Left out: it needs ${needs}`)),
      iconButton("?", `How ${name} works`, () => openLesson(code, name)),
      iconButton("↑", `Move ${name} up`, swap(at - 1)),
      iconButton("↓", `Move ${name} down`, swap(at)),
      iconButton("×", `Remove ${name}`, () => editList(list.toSpliced(at, 1))),
    );
  redraw(byId("list").querySelector("ol"), list.map(item), byId("addition"));
}

export function showList({ tiebreaks, ranking }) {
  const isOwn = Boolean(control("tiebreaks").value);
  // An audit is sent no list, so its answer does not know of the user's own.
  if (!(byId("list").hidden && isOwn)) list = tiebreaks ?? list;
  drawList();
  byId("list-reset").textContent = isOwn ? "Reset" : "Confirm";
  byId("list-reset").hidden = !isOwn && !ranking?.guessed;
  control("tiebreaks").placeholder = codes();
  for (const option of all("[data-for-teams]")) option.hidden = option.disabled = !eventShown().teams;
}

byId("add").addEventListener("click", () => {
  const [option] = byId("addition").selectedOptions;
  if (!option.value) return byId("addition").focus();
  editList([...list, { code: option.value, name: option.text.replace(/ \(\S+\)$/, "") }]);
  byId("addition").value = "";
});
byId("list-reset").addEventListener("click", () => {
  byId("addition").focus();
  write(byId("list"), { tiebreaks: control("tiebreaks").value ? "" : codes() });
});
