// The desk: asks again whenever anything changes, and shows the answer.

import { forgetGames, refreshGames, showBrief } from "./entering.js";
import { all, applies, byId, control, fields } from "./fields.js";
import { openQuestion } from "./fund.js";
import { keep, kept, showKept } from "./keeping.js";
import { codes } from "./list.js";
import { placesIn, showMoves } from "./moves.js";
import { hideEditor, showEditor } from "./pasting.js";
import { action, clearProblem, plainly, showProblem } from "./problems.js";
import { ask } from "./requests.js";
import { showSettings } from "./settings.js";
import { say, showBusy } from "./status.js";
import { amend, divide, firstMissing, noteDown, section, takeUp, work } from "./work.js";

export const wide = matchMedia("(min-width: 60rem)");
export const tabs = all("[role=tab]");
export const isOpen = () => !byId("desk").hidden;
const isEntering = () => !byId("entering").hidden;
let places = new Map(); // in the standings that were shown last
let pending = new AbortController();

export const here = () => ({ id: work.id, view: work.view, entering: isEntering() });

/** Give Back somewhere to return from. The entry of a panel that has been closed is used again. */
export function visit(state) {
  if (JSON.stringify(state) === JSON.stringify(history.state)) return;
  history[history.state?.panel ? "replaceState" : "pushState"](state, "");
}

function showDesk(open) {
  if (open) hideEditor();
  else showKept(resume);
  byId("start").hidden = open;
  for (const id of ["desk", "source", "another", "skip"]) byId(id).hidden = !open;
  showSource();
}

function showSource() {
  const { source, missing } = isOpen() ? section() : {};
  byId("edit").hidden = source?.text === undefined;
  byId("again").hidden = !source?.link;
  byId("source").textContent = isOpen() ? work.name : "";
  document.title = isOpen() ? `${work.name} · tiebreak` : "tiebreak";
  byId("desk").classList.toggle("no-event", !source && !missing);
  byId("desk").classList.toggle("together", Boolean(work?.together));
}

function showEmpty(heading, text) {
  byId("result").replaceChildren(make("div.empty", make("h1", heading), make("p", text)));
}

export function chooseView(view) {
  work.view = view;
  say("");
  byId("downloads").classList.add("no-report");
  clearProblem();
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab.dataset.view === view);
    tab.tabIndex = tab.dataset.view === view ? 0 : -1;
  }
  byId("panel").setAttribute("aria-labelledby", `tab-${view}`);
  for (const each of all("[data-option], [data-only]")) each.hidden = !applies(each, view);
  for (const each of all("[data-edits]")) each.hidden = !applies(fields(each.dataset.edits.split(" ")[0])[0], view);
  showEmpty("Working…", ["outlook", "advise"].includes(view) ? "This can take some seconds." : "");
  showBrief();
}

export function showEntering(entering) {
  byId("entering").hidden = !entering;
  byId("desk").classList.toggle("entering", entering);
}

/** Two lists, where a second is to be compared with the one that the standings use. */
export async function lists(signal) {
  const against = work.view === "compare" && !work.together && control("against").value.trim();
  if (!against) return {};
  const own = control("tiebreaks").value.trim() || codes((await ask("standings", section(), {}, signal)).tiebreaks);
  return { tiebreaks: [own, against] };
}

async function loadWorking(player, versus) {
  const answer = await ask("explain", section(), { player, versus });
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
function waysOut({ auditable }) {
  return [auditable && work.view !== "audit" && action("Check its order", () => open({ ...work, view: "audit" }))];
}

export const chooseFile = () => action("Choose the file", () => byId("file").click());

/** A question, if the event file names a file that is not at hand. */
function askForMissing() {
  if (!firstMissing()) return null;
  const [, option, { name, link }] = firstMissing();
  const settle = (source) => {
    amend(() => {
      for (const each of work.sections.filter(({ missing }) => missing?.[option]?.name === name)) {
        delete each.missing[option];
        each.source ??= source;
      }
    });
    refresh();
  };
  const remedies = [
    chooseFile(),
    link && option === "results" && action("Open the link", () => settle({ name, link })),
    option !== "results" && action("Go on without it", () => settle()),
  ];
  return { errors: [`${work.name} needs ${name || "the file of results"}. Choose it, or drop it here.`], question: true, remedies };
}

function showRefusal(answer, changed) {
  const inSettings = changed?.closest("aside, #problem") && changed.checkVisibility();
  const beside = !isOpen() ? byId("drop") : inSettings ? changed : byId("over-result");
  const { text } = section().source ?? {};
  if (!isOpen() && text !== undefined) showEditor(byId("to-paste").parentElement, text);
  showProblem(answer.errors, beside, work.view, answer.remedies ?? waysOut(answer));
  byId("problem").classList.toggle("question", Boolean(answer.question));
  showEmpty("Nothing to show yet", "It will appear as soon as that is settled.");
  showBrief(plainly(answer.errors));
}

function arrive() {
  clearProblem();
  showDesk(true);
  if (history.state?.id !== work.id) visit(here());
  keep(work);
  scrollTo(0, 0);
  byId("main").focus({ preventScroll: true });
}

/** Ask again. An error appears beside `changed`, the control that was used last. */
export async function refresh(changed) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  noteDown();
  showSource();
  showSettings({});
  if (isOpen()) keep(work);
  const unasked = work.view === "prizes" && !work.together && openQuestion();
  const lacking = askForMissing();
  showBusy(true);
  if (!lacking) refreshGames(signal);
  const answer = lacking ?? (await ask(unasked ? "standings" : work.view, section(), await lists(signal), signal));
  if (signal.aborted) return;
  if (answer.errors && answer.sections && work.sections.length < 2) {
    divide(answer.sections);
    return refresh();
  }
  showBusy(false);
  say("");
  if (answer.event) section().event = answer.event;
  if (answer.ranking) section().lacksScores = answer.ranking.lacksScores;
  const arrives = !isOpen() && (answer.event || answer.html);
  if (arrives) arrive();
  else if (isOpen()) keep(work);
  showSettings(answer);
  byId("downloads").classList.toggle("no-report", Boolean(unasked) || !answer.html);
  if (answer.errors) return showRefusal(answer, arrives ? null : changed);
  clearProblem();
  if (unasked) showEmpty(unasked, "Answer above.");
  else showArticle(answer.html, changed);
  showBrief();
}

/** Show other people than before: another event, section or side. */
export function turn() {
  places = new Map();
  forgetGames();
  if (work.together) showEntering(false);
  chooseView(work.view);
  return refresh();
}

export function close() {
  pending.abort();
  showBusy(false);
  document.querySelector("dialog")?.close();
  clearProblem();
  showDesk(false);
}

/** Start on `chosen`. Unless it is `known` to be work, the desk opens once its file has been read. */
export function open(chosen, known = false, entering = false) {
  close();
  looking.for = byId("game-find").value = "";
  takeUp(chosen);
  byId("settings").open = wide.matches;
  showEntering(entering);
  if (known) arrive();
  return turn();
}

export const resume = (chosen) => open(chosen, true);

/** Show what an entry of the browser's history stands for. */
export async function returnTo(state) {
  if (!state) return close();
  if (!isOpen() || state.id !== work.id) {
    const earlier = await kept(state.id);
    return earlier ? open({ ...earlier, view: state.view }, true, state.entering) : close();
  }
  const panel = document.querySelector("dialog[open]");
  panel?.close();
  if (state.view !== work.view || state.entering !== isEntering()) {
    if (state.view !== work.view) chooseView(state.view);
    showEntering(state.entering);
    refresh();
  } else if (!panel && !state.panel) history.back(); // that step was a panel, which is closed already
}
