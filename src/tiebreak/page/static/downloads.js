// Saves what is on the screen, the tournament itself, or the event file.

import { lists } from "./desk.js";
import { besideEvent, eventFile, PASTED } from "./event-file.js";
import { all, byId } from "./fields.js";
import { showProblem } from "./problems.js";
import { askForFile } from "./requests.js";
import { say } from "./status.js";
import { work } from "./work.js";

const menu = byId("downloads");

function save(file) {
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function shut() {
  menu.open = false;
  menu.querySelector("summary").focus();
}

async function download({ command = work.view, format }) {
  say("Making the file…", false);
  const { file, notes = [], errors } = await askForFile(command, { ...(command === work.view && lists()), format });
  say(notes.map((note) => note.text).join(" "), false);
  if (errors) showProblem(errors, byId("over-result"), work.view);
  else save(file);
}

/** It says what the file cannot hold. Pasted text is saved too, since the file names it. */
function saveEvent() {
  const files = besideEvent();
  for (const file of [eventFile(), ...files.filter(({ name }) => name === PASTED)]) save(file);
  const any = (test) => work.sections.some(test);
  const said = [
    files.length && `Keep it with ${new Intl.ListFormat("en").format(files.map(({ name }) => name))}.`,
    any(({ values }) => values?.set) && "What-ifs are not in it. To save them, make them official first.",
    any(({ otherSide }) => Object.keys({ ...otherSide?.values, ...otherSide?.fund }).length) &&
      "It holds the settings of the teams or of their players, whichever are shown.",
  ];
  say(said.filter(Boolean).join(" "), false);
}

for (const button of all("#downloads button")) {
  button.addEventListener("click", () => {
    shut();
    if (button.dataset.format) download(button.dataset);
    else saveEvent();
  });
}
menu.addEventListener("keydown", ({ key }) => key === "Escape" && shut());
document.addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
