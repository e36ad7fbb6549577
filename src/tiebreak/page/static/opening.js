// Files, links and pasted text come in. Each goes where it belongs, or else changes nothing.

import { isOpen, open, refresh, visit } from "./desk.js";
import { besideEvent, PASTED, workFrom } from "./event-file.js";
import { all, byId, controlOf, fileField, putFile, several } from "./fields.js";
import { hold, isToml, plainName, readAs, refuse, sourceOf, stored } from "./files.js";
import { among, supply, takeMissing } from "./missing.js";
import { hideEditor, pastedText, showEditor } from "./pasting.js";
import { action } from "./problems.js";
import { ask } from "./requests.js";
import { say, showBusy } from "./status.js";
import { amend, NAMING_PEOPLE, picked, section, work, workOn } from "./work.js";

async function openToml(file, others) {
  const held = await stored(file);
  if (held?.sections) {
    const opened = workFrom(file.name, held);
    await supply(opened, among([...others, ...(isOpen() ? besideEvent() : [])], opened));
    return open(opened, true);
  }
  if (held) takePrizes(file, held.fund);
}

function takePrizes({ name }, fund) {
  if (!isOpen()) return refuse(name, [`${name} holds only prizes. Open the results first, and then add it.`]);
  amend(() => (section().fund = fund));
  byId("tab-prizes").click();
}

async function attach(option, file) {
  putFile(fileField(option), file);
  await refresh();
  say(`${file.name} is in use as “${fileField(option).querySelector("span").textContent}”.`, false);
}

/** Whether a section's settings still name the same people in a newer file. */
async function holdsFor(part, source) {
  if (!part.event) return true;
  const { event } = await readAs(part, source);
  if (!event) return false;
  const [before, now] = [Object.entries(part.event.names), new Set(Object.values(event.names))];
  // In pasted text that was edited, a name that has gone was mended.
  const stayed = before.filter(([, name]) => now.has(name));
  if (stayed.length < (source.text === undefined ? before.length : before.length / 2)) return false;
  if (stayed.every(([number, name]) => event.names[number] === name)) return true;
  const entered = [part, part.otherSide].flatMap((side) => Object.values(picked(side?.values ?? {}, NAMING_PEOPLE))).flatMap((each) => several(each));
  const byNumber = (text) => /(^|:)\d+(=|$)/.test(text);
  return !entered.some(byNumber);
}

async function addToDesk(source) {
  const [asked, { file, name }] = [work, source];
  if (section().source?.link && !section().event) {
    section().source = source; // saved by hand, since the link could not be fetched
    return refresh();
  }
  showBusy(true);
  const namesakes = work.sections.filter((each) => each.source && plainName(each.source.name) === plainName(name));
  const known = (namesakes.includes(section()) ? section() : namesakes[0])?.source.name;
  const sharing = namesakes.filter((each) => each.source.name === known);
  const fits = await Promise.all(sharing.map((each) => holdsFor(each, source)));
  const answer = sharing.length && !fits.includes(false) ? null : await ask("standings", { source });
  if (work !== asked || !isOpen()) return;
  if (!answer) {
    for (const each of sharing) each.source = { ...source, ...sourceOf(new File([file], known)) };
    hideEditor();
    return refresh();
  }
  const earlier = all("aside .file").find((field) => controlOf(field).files[0]?.name === name);
  if (earlier && (answer.event || answer.belongs)) return attach(earlier.dataset.option, file);
  // A Keizer event has nothing to hold a table against until it has its scores.
  const belongs = answer.belongs === "published" && section().lacksScores ? "scores" : answer.belongs;
  if (belongs && name !== PASTED && section().source) return attach(belongs, file);
  if (answer.html || answer.event || answer.sections) {
    await open(workOn(source));
    return sharing.length && say(`${name} has other players or numbers now, so it starts afresh. Back returns to your earlier work.`, false);
  }
  const mend = () => {
    visit(null);
    open(workOn(source));
  };
  refuse(name, answer.errors, [action(`Open ${name} to put it right`, mend)]);
}

/** An event file may come together with the files that it names. */
async function openFiles(given, more = {}) {
  try {
    const files = await Promise.all([...given].map(hold));
    if (isOpen() && (await takeMissing(files))) return;
    const texts = await Promise.all(files.map((file) => (isToml(file) ? file.text() : "")));
    const leading = files[texts.findIndex((text) => /^\W*(version|results)\b/im.test(text))] ?? files.find(isToml) ?? files[0];
    if (isToml(leading)) return await openToml(leading, files);
    const source = { ...sourceOf(leading), ...more };
    await (isOpen() ? addToDesk(source) : open(workOn(source)));
    if (files.length > 1) say(`Only ${leading.name} was taken. Drop the others one at a time.`, false);
  } catch (error) {
    refuse(given[0]?.name, [error.message]);
  }
}

const openText = (text) => text.trim() && openFiles([new File([text], PASTED)], { text });

/** A file was chosen for one setting, or taken away from it. */
export async function fileChosen(field) {
  const [chosen] = controlOf(field).files;
  try {
    const file = chosen && (await hold(chosen));
    if (field.dataset.option !== "fund") {
      putFile(field, file);
      return await refresh(field);
    }
    putFile(field); // the editor takes over what it holds
    if (file) await openToml(file, []);
  } catch (error) {
    putFile(field, section().values[field.dataset.option]);
    refuse(chosen.name, [error.message]);
  }
}

function toggleEditor(beside, text) {
  if (byId("paste").checkVisibility()) hideEditor();
  else showEditor(beside, text);
}

byId("file").addEventListener("change", ({ target }) => {
  const files = [...target.files];
  target.value = ""; // so that the same file can be chosen again once it is put right
  if (files[0]) openFiles(files);
});
byId("to-paste").addEventListener("click", ({ target }) => toggleEditor(target.parentElement));
byId("edit").addEventListener("click", () => toggleEditor(byId("over-result"), section().source.text));
byId("rank-pasted").addEventListener("click", () => openText(pastedText()));
byId("link").addEventListener("submit", ({ target }) => {
  const link = target.elements[0].value.trim();
  open(workOn({ name: link, link }));
});
byId("to-advise").addEventListener("click", () => {
  const sections = [{ label: "", values: { "advise players": "32", "advise rounds": "7" }, fund: {} }];
  open({ ...workOn(), name: "Choosing tie-breaks", view: "advise", sections }, true);
});
for (const button of all("[data-example]")) {
  const { example, file, opensAt } = button.dataset;
  button.addEventListener("click", () => open({ ...workOn({ name: file, example }), view: opensAt }));
}
for (const button of all("[data-clear]")) {
  button.addEventListener("click", () => {
    const input = controlOf(button.parentElement);
    input.value = "";
    input.focus();
    fileChosen(button.parentElement);
  });
}
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (isOpen() || target.closest?.("input, textarea")) return;
  if (clipboardData.files[0] && !clipboardData.getData("text")) openFiles(clipboardData.files);
  else openText(clipboardData.getData("text"));
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const ours = event.dataTransfer.types.includes("Files") && !event.target.matches?.(".file input");
    document.body.classList.toggle("dropping", ours && type === "dragover");
    if (!ours) return;
    event.preventDefault();
    if (type === "drop" && event.dataTransfer.files[0]) openFiles([...event.dataTransfer.files]);
  });
}
