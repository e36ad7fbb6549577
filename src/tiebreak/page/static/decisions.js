// The editor of what only the organiser knows: penalties, who left or has no place, the play-off.

import { byId, iconButton, offer, redraw, valuesOf, write } from "./fields.js";
import { eventShown, mention, nameOf } from "./people.js";

const editor = byId("decisions");
const [who, what, points, round, reason] = ["who", "what", "points", "round", "reason"].map((name) => byId(`decision-${name}`));

function penaltyInWords(text) {
  const [, when, player, minus, size, why] = text.match(/^(?:(\d+):)?([^=]+)=\s*(-?)(\S+)\s*(.*)/) ?? [];
  if (!size) return text;
  return `${nameOf(player.trim())}: ${size} ${minus ? "added" : "taken off"}${when ? ` in round ${when}` : ""}${why && `, ${why}`}`;
}

const WORDS = {
  penalty: penaltyInWords,
  withdrawn: (each) => `${nameOf(each)} left the event`,
  exclude: (each) => `${nameOf(each)} gets no place`,
  play_off: (each, at, order) => `Play-off, place ${at + 1}: ${nameOf(each)}${order[1] ? "" : ". It counts once you add who came next"}`,
};

export function showDecisions() {
  const { names, rounds } = eventShown();
  offer(who, Object.entries(names).sort(([, a], [, b]) => a.localeCompare(b)));
  offer(round, Array.from({ length: rounds }, (_, at) => [at + 1, `Round ${at + 1}`]));
  const item = (option) => (each, at, values) => {
    const text = WORDS[option](each, at, values);
    return make("li", make("span", text), iconButton("×", `Undo ${text}`, () => write(editor, { [option]: values.toSpliced(at, 1) })));
  };
  const items = Object.keys(WORDS).flatMap((option) => valuesOf(option).map(item(option)));
  redraw(byId("decided"), items, who);
  editor.querySelector("summary small").textContent = items.length || "";
}

function decide() {
  const ofPoints = ["penalty", "bonus"].includes(what.value);
  const lacking = [who, ...(ofPoints ? [points] : [])].find((input) => !input.reportValidity());
  if (lacking) return lacking.focus();
  const when = round.value && `${round.value}:`;
  const amount = `${when}${mention(who.value)}=${what.value === "bonus" ? "-" : ""}${points.value} ${reason.value}`;
  const [option, value] = ofPoints ? ["penalty", amount.trim()] : [what.value, mention(who.value)];
  who.value = points.value = reason.value = "";
  write(editor, { [option]: [...valuesOf(option).filter((each) => ofPoints || each !== value), value] });
  showDecisions();
}

what.addEventListener("change", () => (byId("decision-size").hidden = !["penalty", "bonus"].includes(what.value)));
byId("decide").addEventListener("click", decide);
