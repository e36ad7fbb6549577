// The page: which control sets off what.

import { chooseView, close, here, refresh, resume, returnTo, showEntering, tabs, turn, visit, wide } from "./desk.js";
import "./downloads.js";
import { all, byId, control, controlOf } from "./fields.js";
import { showKept } from "./keeping.js";
import { fileChosen } from "./opening.js";
import { follow } from "./problems.js";
import { say } from "./status.js";
import { chooseSection, followSetting } from "./switches.js";
import { section, share, work } from "./work.js";

function showTab(tab) {
  tab.focus();
  chooseView(tab.dataset.view);
  visit(here());
  refresh();
}

function enterResults(entering) {
  showEntering(entering);
  visit(here());
  if (entering) refresh();
  scrollTo(0, 0);
  byId(entering ? "entering" : "enter").focus({ preventScroll: true });
}

/** `changed` is a field or an editor. */
function edited(changed) {
  const otherSide = control("players").checked !== Boolean(section().values.players);
  const otherList = ["kind", "board", "category"].some((option) => control(option).value !== (section().values[option] ?? ""));
  return otherSide || otherList ? turn() : refresh(changed);
}

function fieldChanged(field) {
  const [{ option }, input] = [field.dataset, controlOf(field)];
  if (input.type === "file") return fileChosen(field);
  if (option === "section" && (work.sections.length > 1 || section().found)) {
    const label = input.value;
    input.value = section().values.section ?? "";
    return chooseSection(label);
  }
  followSetting(option);
  edited(field);
}

for (const tab of tabs) {
  tab.addEventListener("click", () => showTab(tab));
  tab.addEventListener("keydown", (event) => {
    const shown = tabs.filter((each) => each.checkVisibility());
    const at = shown.indexOf(tab);
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % shown.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    showTab(shown.at(next));
  });
}
byId("enter").addEventListener("click", () => enterResults(true));
byId("entered").addEventListener("click", () => enterResults(false));
byId("again").addEventListener("click", ({ target }) => refresh(target));
byId("share").addEventListener("click", async () => {
  share();
  await refresh();
  say("Every section has them now.");
});
byId("title").addEventListener("change", () => refresh());
byId("skip").addEventListener("click", () => byId("result").focus());
byId("another").addEventListener("click", () => {
  close();
  visit(null);
  byId("file").focus();
});
document.addEventListener("click", ({ target }) => {
  if (!target.matches("button[data-setting], button.link[data-command]")) return;
  const own = work.together && work.sections[all("#result article").indexOf(target.closest("article"))];
  const asking = work.together && target.closest("#problem li")?.querySelector("[data-setting=section]");
  if (own || asking) chooseSection(own?.label ?? asking.dataset.value); // each section has its own settings
  follow(target.dataset, work.view);
});
document.addEventListener("edit", ({ target }) => edited(target));
document.addEventListener("turn", turn);
document.addEventListener("change", ({ target }) => {
  const field = target.closest("[data-option]");
  if (field) fieldChanged(field);
});
document.addEventListener("submit", (event) => event.preventDefault());
wide.addEventListener("change", () => (byId("settings").open = wide.matches));
addEventListener("popstate", ({ state }) => returnTo(state));
new MutationObserver(() => document.querySelector("dialog[open]") && visit({ ...here(), panel: true }))
  .observe(document.body, { childList: true });
if (history.state) returnTo(history.state);
else showKept(resume);
