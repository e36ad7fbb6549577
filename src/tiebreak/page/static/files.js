// What is done with any file that is given: hold it, ask what it holds, or refuse it.

import { isOpen } from "./desk.js";
import { byId } from "./fields.js";
import { plainly, showProblem } from "./problems.js";
import { ask } from "./requests.js";
import { showBusy } from "./status.js";
import { OF_READING, picked, work } from "./work.js";

const MOST_BYTES = Number(document.body.dataset.uploadBytes);
export const isToml = ({ name }) => /\.toml$/i.test(name);
export const sourceOf = (file) => ({ name: file.name, file });
/** Without its folders, and without the number that a browser gives to a second download. */
export const plainName = (path) => path.replace(/^.*\//, "").replace(/ ?\(\d+\)(?=\.\w+$)/, "");
export const readAs = ({ values = {} }, source) => ask("standings", { source, values: picked(values, [...OF_READING, "section", "players", "same"]) });

/** A copy in memory, since a browser refuses to send a file that has been saved again since. */
export async function hold(file) {
  if (file.size > MOST_BYTES) {
    throw new Error(`${file.name} is larger than the limit of ${MOST_BYTES / 1e6} MB. The command reads larger files.`);
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, give one of the files in it.`);
  });
  return new File([content], file.name);
}

export function refuse(name, errors, more = []) {
  showBusy(false);
  const unchanged = isOpen() ? [`${name} was not opened, and your event is as it was.`] : [];
  showProblem([...unchanged, ...errors.map((each) => plainly([each]))], byId(isOpen() ? "over-result" : "drop"), work?.view, more);
}

/** What an event file or a prize file holds. Nothing, if it cannot be read. */
export async function stored(file) {
  showBusy(true);
  const answer = await ask("stored", { source: sourceOf(file) });
  return answer.errors ? refuse(file.name, answer.errors) : answer;
}
