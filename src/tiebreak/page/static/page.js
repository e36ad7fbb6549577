// The page: asks the server again whenever anything changes, and shows what it says.

import { placesIn, showMoves } from "./moves.js";
import { action, clearProblem, follow, plainly, settingsIn, showProblem } from "./problems.js";
import { accepts, all, applies, ask, byId, control, controlOf, download, fields, hold, holdChosen } from "./requests.js";
import { clearSettings, codes, confirmList, showSettings } from "./settings.js";

const wide = matchMedia("(min-width: 60rem)");
const failed = (error) => ({ errors: [error.message] });
const tabs = all("[role=tab]");
let source = null; // {name, file} or {name, example}
let view = "standings";
let places = new Map(); // in the standings that were shown last
let pending = new AbortController();

function showDesk(open) {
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
  byId("status").textContent = "";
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
  byId("status").textContent = showMoves(result, places, changed ? "Nobody moved." : "");
  places = placesIn(result);
}

/** Buttons for what a refusal leaves open. */
function waysOut({ errors, auditable }) {
  const guessed = view === "prizes" && !control("tiebreaks").value && settingsIn(errors).includes("tiebreaks");
  return [
    auditable && view !== "audit" && action("Check its order", () => open(source, "audit")),
    guessed && action(`The list is ${codes()}`, confirmList),
  ];
}

/** Ask again. An error appears beside `changed`, the control that was used last. */
async function refresh(changed) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  // An event file may hold the prizes, and needs the desk's field for its results.
  const eventFile = /\.toml$/i.test(source.name);
  const unasked = view === "prizes" && !eventFile && !fields("fund").some((field) => controlOf(field).value.trim());
  document.body.classList.add("busy");
  const answer = await ask(unasked ? "standings" : view, source, lists(), signal).catch(failed);
  if (signal.aborted) return;
  document.body.classList.remove("busy");
  byId("status").textContent = "";
  const opening = byId("desk").hidden && Boolean(answer.event || answer.html || eventFile);
  if (opening) {
    clearProblem();
    showDesk(true);
    scrollTo(0, 0);
    byId("main").focus({ preventScroll: true });
  }
  showSettings(answer);
  byId("downloads").hidden = unasked || !answer.html;
  if (answer.errors) {
    const inSettings = !opening && changed?.closest("aside, #problem") && changed.checkVisibility();
    const beside = byId("desk").hidden ? byId("drop") : inSettings ? changed : byId("over-result");
    showProblem(answer.errors, beside, view, waysOut(answer));
    showEmpty("Nothing to show yet", "It will appear as soon as the problem is put right.");
    return;
  }
  clearProblem();
  if (unasked) showEmpty("What are the prizes?", "Type the amounts above, and choose how a tie shares them.");
  else showArticle(answer.html, changed);
}

function close() {
  pending.abort();
  document.body.classList.remove("busy");
  document.querySelector("dialog")?.close();
  clearProblem();
  showDesk(false);
}

function open(chosen, at = "standings") {
  close();
  [source, places] = [chosen, new Map()];
  byId("desk").reset();
  for (const button of all("[data-clear]")) button.hidden = true;
  byId("settings").open = wide.matches;
  clearSettings();
  chooseView(at);
  refresh();
}

async function openFile(file) {
  try {
    open({ name: file.name, file: await hold(file) });
  } catch (error) {
    close();
    showProblem([error.message], byId("drop"), view);
  }
}

const openText = (text) => openFile(new File([text], "pasted table"));

async function fieldChanged(field) {
  const input = controlOf(field);
  try {
    if (input.type === "file") {
      field.querySelector("[data-clear]").hidden = !input.value;
      await holdChosen(input);
    }
    refresh(field);
  } catch (error) {
    input.value = "";
    showProblem([error.message], field, view);
  }
}

function listenAtStart() {
  byId("file").addEventListener("change", async ({ target }) => {
    if (target.files[0]) await openFile(target.files[0]);
    target.value = ""; // so that the same file can be chosen again once it is put right
  });
  byId("to-paste").addEventListener("click", ({ target }) => {
    byId("paste").hidden = !byId("paste").hidden;
    target.setAttribute("aria-expanded", !byId("paste").hidden);
    byId("paste").elements[0].focus();
  });
  byId("paste").addEventListener("submit", ({ target }) => openText(target.elements[0].value));
  for (const button of all("[data-example]")) {
    const { example, file, opensAt } = button.dataset;
    button.addEventListener("click", () => open({ name: file, example }, opensAt));
  }
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (byId("start").hidden || target.closest?.("input, textarea")) return;
    if (clipboardData.files[0] && !clipboardData.getData("text")) openFile(clipboardData.files[0]);
    else openText(clipboardData.getData("text"));
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      const ours = event.dataTransfer.types.includes("Files") && !event.target.matches?.(".file input");
      document.body.classList.toggle("dropping", ours && type === "dragover");
      if (!ours) return;
      event.preventDefault();
      if (type === "drop" && event.dataTransfer.files[0]) openFile(event.dataTransfer.files[0]);
    });
  }
}

function listenAtDesk() {
  const show = (tab) => {
    tab.focus();
    chooseView(tab.dataset.view);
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
  byId("dismiss").addEventListener("click", () => (byId("status").textContent = ""));
  byId("skip").addEventListener("click", () => byId("result").focus());
  byId("another").addEventListener("click", () => {
    close();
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
      byId("status").textContent = "Making the file…";
      const asked = { ...(command === view && lists()), format };
      const { notes = [], errors } = await download(command, source, asked).catch(failed);
      byId("status").textContent = notes.map((note) => note.text).join(" ");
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
