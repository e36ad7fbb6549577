// Takes in the files that an event file names.

import { chooseFile, refresh } from "./desk.js";
import { byId } from "./fields.js";
import { isToml, plainName, readAs, refuse, sourceOf, stored } from "./files.js";
import { action, showProblem } from "./problems.js";
import { amend, firstMissing, work } from "./work.js";

/** Give each section of `owner` the files that it lacks. `fileFor(path)` finds one, under the name to keep. */
export async function supply(owner, fileFor) {
  let any = false;
  for (const part of owner.sections) {
    for (const [option, { name }] of Object.entries(part.missing ?? {})) {
      const file = fileFor(name);
      const fund = file && option === "fund" && (await stored(file))?.fund;
      if (!file || (option === "fund" && !fund)) continue;
      if (option === "results") part.source = sourceOf(file);
      else if (fund) part.fund = { ...fund, ...part.fund };
      else part.values[option] = file;
      delete part.missing[option];
      any = true;
    }
  }
  return any;
}

/** Finds files by name. A browser tells no folders, so a name that is in two of them finds none. */
export function among(files, owner) {
  const paths = new Set(owner.sections.flatMap(({ missing }) => Object.values(missing ?? {}).map(({ name }) => name)));
  return (path) => {
    const namesakes = [...paths].filter((each) => plainName(each) === plainName(path));
    const file = namesakes.length === 1 && files.find(({ name }) => plainName(name) === plainName(path));
    return file && new File([file], path);
  };
}

async function supplyDesk(fileFor) {
  const owner = structuredClone(work);
  if (!(await supply(owner, fileFor))) return false;
  amend(() => (work.sections = owner.sections));
  await refresh();
  return true;
}

/** Returns whether the files answer a question for one. Another name than was asked for needs a yes. */
export async function takeMissing(files) {
  if (await supplyDesk(among(files, work))) return true;
  const [[file, second], [part, option, { name } = {}] = []] = [files, firstMissing()];
  if (!part || second || isToml(file) !== (option === "fund")) return false;
  if (plainName(name) === plainName(file.name)) return supplyDesk((path) => path === name && new File([file], path));
  const read = option === "results" && (await readAs(part, sourceOf(file)));
  const use = action(`Use ${file.name}`, () => supplyDesk((path) => path === name && file));
  if (read?.errors && !read.event) refuse(file.name, read.errors, [chooseFile()]);
  else if (!name) use.click();
  else {
    showProblem([`${work.name} names ${name}, and this is ${file.name}. Is it the right file?`], byId("over-result"), work.view, [use, chooseFile()]);
    byId("problem").classList.add("question");
  }
  return true;
}
