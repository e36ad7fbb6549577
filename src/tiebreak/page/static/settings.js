// Brings every control into line with what is known of the event.

import { showChanges } from "./changes.js";
import { showDecisions } from "./decisions.js";
import { all, byId, control, controlOf, editorOf, fields, offer } from "./fields.js";
import { offerPrizes } from "./fund.js";
import { showList } from "./list.js";
import { eventShown, mention, nameOf } from "./people.js";
import { showSwitches } from "./switches.js";

function isSet(field) {
  const input = controlOf(field);
  return !field.hidden && !editorOf(field) && Boolean(input.type === "checkbox" ? input.checked : input.value);
}

/** `answer` is the server's, and may be empty. */
export function showSettings(answer) {
  showList(answer);
  showChanges();
  showDecisions();
  showSwitches(answer);
  offerPrizes(eventShown());
  const inUse = all("#more [data-option]").filter(isSet).length;
  byId("in-use").textContent = inUse ? `${inUse} in use` : "";
  const { rounds, hasGames } = eventShown();
  byId("enter").hidden = byId("decisions").hidden = !hasGames;
  if (answer.event) offer(control("round"), Array.from({ length: rounds }, (_, at) => [at + 1, `Round ${at + 1}`]));
  fields("round")[0].classList.toggle("idle", !rounds);
  if (!answer.ranking) return;

  const { rules, ranks } = answer.ranking;
  const book = control("rules");
  book.options[0].text = book.value ? "Automatic" : `Automatic: ${rules}`;
  byId("about-rules").textContent = [...book.options].find((each) => each.value === rules)?.title ?? "";
  const byRank = Object.keys(ranks).sort((a, b) => ranks[a] - ranks[b]);
  offer(control("player"), byRank.map((number) => [mention(number), nameOf(number)]));
}
