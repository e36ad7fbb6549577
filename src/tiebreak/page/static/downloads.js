// Saves what is on the screen, the tournament itself, or the event file.

import { lists } from "./desk.js";
import { besideEvent, eventFile, PASTED } from "./event-file.js";
import { all, byId } from "./fields.js";
import { showProblem } from "./problems.js";
import { askForFile } from "./requests.js";
import { say } from "./status.js";
import { hasEntries, onSide, section, work } from "./work.js";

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
  const { file, notes = [], errors } = await askForFile(command, { ...(command === work.view && (await lists())), format });
  say(notes.map((note) => note.text).join(" "), false);
  if (errors) showProblem(errors, byId("over-result"), work.view);
  else save(file);
}

/** Teams and their players get a file each. Pasted text is saved too, since the file names it. */
function saveEvent() {
  const [parts, beside] = [work.sections, besideEvent()];
  const used = [false, true].filter((players) => parts.some((each) => each.otherSide && hasEntries(onSide(each, players))));
  const both = used.length > 1;
  const files = both ? [eventFile(), eventFile(true, "-players")] : [eventFile(used[0] ?? Boolean(section().values.players))];
  for (const file of [...files, ...beside.filter(({ name }) => name === PASTED)]) save(file);
  const said = [
    both && `${files[1].name} has the players’ own list and prizes, but not the teams’ corrections.`,
    beside.length && `Keep it with ${new Intl.ListFormat("en").format(beside.map(({ name }) => name))}.`,
    parts.some(({ values, otherSide }) => values.set || otherSide?.values.set) &&
      "What-ifs are not in it. To save them, make them official first.",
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
