// The page: asks the server again whenever anything changes, and shows what it says.

import { fundFile, openQuestion } from "./fund.js";
import { keep, kept, restore, showKept } from "./keeping.js";
import { placesIn, showMoves } from "./moves.js";
import { hideEditor, pastedText, showEditor } from "./pasting.js";
import { action, clearProblem, follow, plainly, settingsIn, showProblem } from "./problems.js";
import {
  accepts, all, applies, ask, byId, control, controlOf, download, fileField, hold, prizesToml, putFile,
} from "./requests.js";
import { clearSettings, codes, confirmList, namesShown, showSettings, swapFields } from "./settings.js";

const NOTICE = 12_000; // milliseconds for which a passing notice stays
const PASTED = "pasted table";
const wide = matchMedia("(min-width: 60rem)");
const failed = (error) => ({ errors: [error.message] });
const tabs = all("[role=tab]");
let source = null; // {id, name}, and a file, a link or an example
let atHand = []; // files that an event file may turn out to name
let needed = null; // the setting for a file that it names and lacks
let fading = null;
let view = "standings";
let places = new Map(); // in the standings that were shown last
let pending = new AbortController();

const isEventFile = ({ name }) => /\.toml$/i.test(name);

function say(text, passing = true) {
  clearTimeout(fading);
  byId("status").textContent = byId("status").title = text;
  byId("status").classList.toggle("passing", passing);
  if (text && passing) fading = setTimeout(() => say(""), NOTICE);
}

/** Give Back somewhere to return from. The entry of a panel that has been closed is used again. */
function visit(state) {
  if (JSON.stringify(state) === JSON.stringify(history.state)) return;
  history[history.state?.panel ? "replaceState" : "pushState"](state, "");
}

function showDesk(open) {
  byId("edit").hidden = !open || source.name !== PASTED;
  byId("save-event").hidden = !open || isEventFile(source);
  if (open) hideEditor();
  else showKept(resume);
  byId("start").hidden = open;
  for (const id of ["desk", "source", "another", "skip"]) byId(id).hidden = !open;
  byId("source").textContent = open ? source.name : "";
  document.title = open ? `${source.name} · tiebreak` : "tiebreak";
}

function showEmpty(heading, text) {
  byId("result").replaceChildren(make("div.empty", make("h1", heading), make("p", text)));
}

function chooseView(chosen) {
  view = chosen;
  say("");
  byId("downloads").hidden = true;
  clearProblem();
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab.dataset.view === view);
    tab.tabIndex = tab.dataset.view === view ? 0 : -1;
  }
  byId("panel").setAttribute("aria-labelledby", `tab-${view}`);
  for (const each of all("[data-option], [data-only]")) each.hidden = !applies(each, view);
  for (const each of all("[data-edits]")) each.hidden = !accepts(view, each.dataset.edits);
  showEmpty("Working…", view === "outlook" ? "A search can take some seconds." : "");
}

/** The second list, where one is to be compared with the first. */
function lists() {
  const against = view === "compare" && control("against").value.trim();
  return against ? { tiebreaks: [control("tiebreaks").value.trim() || codes(), against] } : {};
}

async function loadWorking(player, versus) {
  const answer = await ask("explain", source, { player, versus });
  if (answer.errors) throw new Error(plainly(answer.errors));
  return answer;
}

function showArticle(html, changed) {
  const result = byId("result");
  result.innerHTML = html; // the report's own article, escaped by its template
  if (!result.querySelector(".standings")) return;
  enliven(result, loadWorking);
  say(showMoves(result, places, changed ? "Nobody moved." : ""));
  places = placesIn(result);
}

/** Buttons for what a refusal leaves open. */
function waysOut({ errors, auditable }) {
  const guessed = view === "prizes" && !control("tiebreaks").value && settingsIn(errors).includes("tiebreaks");
  return [
    auditable && view !== "audit" && action("Check its order", () => open({ ...source }, "audit")),
    guessed && action(`The list is ${codes()}`, confirmList),
  ];
}

/** Ask again. An error appears beside `changed`, the control that was used last. */
async function refresh(changed) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  // An event file may hold the prizes, and needs the desk's field for its results.
  const eventFile = isEventFile(source);
  const filed = !fundFile() && (eventFile || control("fund").value);
  const unasked = view === "prizes" && !filed && openQuestion();
  if (!byId("desk").hidden) keepWork();
  document.body.classList.add("busy");
  const answer = await ask(unasked ? "standings" : view, source, lists(), signal).catch(failed);
  if (signal.aborted) return;
  document.body.classList.remove("busy");
  needed = answer.needs?.setting;
  const found = atHand.find((file) => file.name === answer.needs?.name);
  if (found && fileField(needed)) {
    atHand = atHand.filter((file) => file !== found);
    putFile(fileField(needed), found);
    return refresh(changed);
  }
  say("");
  const opening = byId("desk").hidden && Boolean(answer.event || answer.html || eventFile);
  if (opening) {
    clearProblem();
    showDesk(true);
    visit({ id: source.id, view });
    keepWork();
    scrollTo(0, 0);
    byId("main").focus({ preventScroll: true });
  }
  showSettings(answer);
  byId("downloads").hidden = unasked || !answer.html;
  if (answer.errors) {
    const inSettings = !opening && changed?.closest("aside, #problem") && changed.checkVisibility();
    const beside = byId("desk").hidden ? byId("drop") : inSettings ? changed : byId("over-result");
    if (byId("desk").hidden && source.name === PASTED) showEditor(byId("to-paste").parentElement, source.text);
    showProblem(answer.errors, beside, view, waysOut(answer));
    byId("problem").classList.toggle("question", Boolean(answer.question));
    showEmpty("Nothing to show yet", "It will appear as soon as the problem is put right.");
    return;
  }
  clearProblem();
  if (unasked) showEmpty(unasked, "Answer above.");
  else showArticle(answer.html, changed);
}

function keepWork() {
  const warn = () => byId("unkept").removeAttribute("hidden");
  keep(source, view).then(() => (byId("unkept").hidden = true), warn);
}

function close() {
  pending.abort();
  document.body.classList.remove("busy");
  document.querySelector("dialog")?.close();
  clearProblem();
  showDesk(false);
}

/** Start on an event, or with kept `work`, carry on with one. */
function open(chosen, at = "standings", work = undefined) {
  close();
  [source, places] = [{ id: `${Date.now()} ${Math.random()}`, ...chosen }, new Map()];
  looking.for = "";
  restore(work);
  byId("settings").open = wide.matches;
  clearSettings();
  chooseView(at);
  if (work) {
    showDesk(true);
    if (history.state?.id !== source.id) visit({ id: source.id, view });
  }
  return refresh();
}

const resume = (work, at = work.view) => open(work.source, at, work);

/** Show what an entry of the browser's history stands for. */
async function returnTo(state) {
  if (!state) return close();
  if (byId("desk").hidden || state.id !== source.id) {
    const work = await kept(state.id);
    return work ? resume(work, state.view) : close();
  }
  const panel = document.querySelector("dialog[open]");
  panel?.close();
  if (state.view !== view) {
    chooseView(state.view);
    refresh();
  } else if (!panel && !state.panel) history.back(); // that step was a panel, which is closed already
}

async function attach(option, file) {
  putFile(fileField(option), file);
  if (option === "fund") byId("tab-prizes").click();
  else await refresh();
  say(`${file.name} is in use as “${option === "fund" ? "Prizes" : fileField(option).querySelector("span").textContent}”.`, false);
}

/** A file that arrives while an event is open goes where it belongs, or else changes nothing. */
async function addToDesk(chosen) {
  const { file, name } = chosen;
  if (needed && !isEventFile(chosen)) return attach(needed, file);
  const asked = source;
  document.body.classList.add("busy");
  const answer = await ask("standings", { file, alone: true }).catch(failed);
  if (source !== asked || byId("desk").hidden) return;
  document.body.classList.remove("busy");
  const inUse = all(".file input").filter((input) => input.files[0]);
  const earlier = inUse.find((input) => input.files[0].name === name)?.closest("[data-option]").dataset.option;
  if (earlier && (answer.event || answer.belongs || earlier === "fund")) return attach(earlier, file);
  // Settings name people by their numbers, so they outlast only a file with the same people.
  const same = answer.event && Object.entries(namesShown()).every(([number, who]) => answer.event.names[number] === who);
  if (name === source.name && (isEventFile(chosen) ? answer.needs || answer.html : same)) {
    Object.assign(source, chosen, { example: undefined });
    hideEditor();
    return refresh();
  }
  if (answer.belongs && name !== PASTED) return attach(answer.belongs, file);
  if (isEventFile(chosen) && !/^\W*(version|results|section)\b/im.test(await file.text())) return attach("fund", file);
  if (answer.event || answer.html || answer.needs) {
    atHand.push(...[source.file, ...inUse.map((input) => input.files[0])].filter(Boolean));
    return open(chosen);
  }
  const errors = [`${name} was not opened, and your event is as it was.`, ...answer.errors.map((each) => plainly([each]))];
  const mend = () => {
    visit(null);
    open(chosen);
  };
  showProblem(errors, byId("over-result"), view, [action(`Open ${name} to put it right`, mend)]);
}

/** An event file may come together with the files that it names. */
async function openFiles(given, more = {}) {
  try {
    const files = await Promise.all([...given].map(hold));
    const leading = files.find(isEventFile) ?? files[0];
    atHand = files.filter((file) => file !== leading);
    const chosen = { name: leading.name, file: leading, ...more };
    await (byId("desk").hidden ? open(chosen) : addToDesk(chosen));
    if (files.length > 1 && !isEventFile(leading)) say(`Only ${leading.name} was taken. Drop the others one at a time.`, false);
  } catch (error) {
    showProblem([error.message], byId(byId("desk").hidden ? "drop" : "over-result"), view);
  }
}

const openText = (text) => text.trim() && openFiles([new File([text], PASTED)], { text });

async function fieldChanged(field) {
  const input = controlOf(field);
  try {
    if (input.type === "file") putFile(field, input.files[0] && (await hold(input.files[0])));
    if (["players", "section"].includes(field.dataset.option)) swapFields();
    refresh(field);
  } catch (error) {
    putFile(field);
    showProblem([error.message], field, view);
  }
}

function listenAtStart() {
  byId("file").addEventListener("change", async ({ target }) => {
    if (target.files[0]) await openFiles(target.files);
    target.value = ""; // so that the same file can be chosen again once it is put right
  });
  byId("to-paste").addEventListener("click", ({ target }) => {
    if (byId("paste").checkVisibility()) hideEditor();
    else showEditor(target.parentElement);
  });
  byId("edit").addEventListener("click", () => {
    if (byId("paste").checkVisibility()) hideEditor();
    else showEditor(byId("over-result"), source.text);
  });
  byId("link").addEventListener("submit", ({ target }) => {
    const link = target.elements[0].value.trim();
    open({ name: link, link });
  });
  byId("rank-pasted").addEventListener("click", () => openText(pastedText()));
  for (const button of all("[data-example]")) {
    const { example, file, opensAt } = button.dataset;
    button.addEventListener("click", () => open({ name: file, example }, opensAt));
  }
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (byId("start").hidden || target.closest?.("input, textarea")) return;
    if (clipboardData.files[0] && !clipboardData.getData("text")) openFiles(clipboardData.files);
    else openText(clipboardData.getData("text"));
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      const ours = event.dataTransfer.types.includes("Files") && !event.target.matches?.(".file input");
      document.body.classList.toggle("dropping", ours && type === "dragover");
      if (!ours) return;
      event.preventDefault();
      if (type === "drop" && event.dataTransfer.files[0]) openFiles(event.dataTransfer.files);
    });
  }
}

function listenAtDesk() {
  const show = (tab) => {
    tab.focus();
    chooseView(tab.dataset.view);
    visit({ id: source.id, view });
    refresh();
  };
  for (const [at, tab] of tabs.entries()) {
    tab.addEventListener("click", () => show(tab));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      show(tabs.at(next));
    });
  }
  byId("skip").addEventListener("click", () => byId("result").focus());
  byId("another").addEventListener("click", () => {
    close();
    visit(null);
    byId("file").focus();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches("button[data-setting], button.link[data-command]")) follow(target.dataset, view);
  });
  document.addEventListener("edit", ({ target }) => refresh(target));
  document.addEventListener("change", ({ target }) => {
    const field = target.closest("[data-option]");
    if (field) fieldChanged(field);
  });
  for (const button of all("[data-clear]")) {
    button.addEventListener("click", () => {
      const input = controlOf(button.parentElement);
      input.value = "";
      input.focus();
      fieldChanged(button.parentElement);
    });
  }
  wide.addEventListener("change", () => (byId("settings").open = wide.matches));
}

function listenForDownloads() {
  const menu = byId("downloads");
  const shut = () => {
    menu.open = false;
    menu.querySelector("summary").focus();
  };
  for (const button of all("[data-format]")) {
    button.addEventListener("click", async () => {
      const { command = view, format } = button.dataset;
      shut();
      say("Making the file…", false);
      const asked = { ...(command === view && lists()), format };
      const { notes = [], errors } = await download(command, source, asked, command === "init" ? prizesToml() : "").catch(failed);
      const said = notes.map((note) => note.text);
      if (command === "init" && !errors) {
        if (source.file) said.push(`Keep it with ${source.name}, which it names.`);
        if (control("set").value) said.push("Changed results are not in it: only corrections are.");
      }
      say(said.join(" "), false);
      if (errors) showProblem(errors, byId("over-result"), view);
    });
  }
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && shut());
  document.addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
}

document.addEventListener("submit", (event) => event.preventDefault());
listenAtStart();
listenAtDesk();
listenForDownloads();
addEventListener("popstate", ({ state }) => returnTo(state));
new MutationObserver(() => document.querySelector("dialog[open]") && visit({ id: source.id, view, panel: true }))
  .observe(document.body, { childList: true });
if (history.state) returnTo(history.state);
else showKept(resume);
