// Runs the package under Pyodide, off the page's thread, and answers what a server would.

import createPyodideModule from "../pyodide/pyodide.asm.js";
import { loadPyodide } from "../pyodide/pyodide.js";

const beside = (name) => new URL(`../${name}`, import.meta.url).href;

async function start() {
  const packages = fetch(beside("packages.zip")).then((answer) => {
    if (!answer.ok) throw new Error(`packages.zip: ${answer.status}`);
    return answer.arrayBuffer();
  });
  const python = await loadPyodide({ indexURL: beside("pyodide/"), createPyodideModule });
  postMessage({ steps: 1 });
  python.unpackArchive(await packages, "zip", { extractDir: "/packages" });
  postMessage({ steps: 2 });
  python.runPython("import sys; sys.path.insert(0, '/packages')");
  const { answer } = python.pyimport("tiebreak.page.in_browser");
  postMessage({ steps: 3 });
  return (address, files) => {
    const given = python.toPy(files);
    const answered = answer(address, given);
    const [content, headers] = answered.toJs({ dict_converter: Object.fromEntries });
    given.destroy();
    answered.destroy();
    return { content, headers };
  };
}

const started = start();
started.catch((error) => postMessage({ fault: String(error) }));

addEventListener("message", async ({ data: { address, files } }) => {
  try {
    postMessage({ answered: (await started)(address, files) });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
});
