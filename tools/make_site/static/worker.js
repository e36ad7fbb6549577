// Runs the package under Pyodide, off the page's thread, and answers what a server would.

import createPyodideModule from "../pyodide/pyodide.asm.js";
import { loadPyodide } from "../pyodide/pyodide.js";
import { BYTES_TO_START } from "./size.js";

const beside = (name) => new URL(`../${name}`, import.meta.url).href;
const fail = (error) => postMessage({ fault: String(error) });
let [loaded, percent] = [0, 0];

async function count(answer) {
  const reader = answer.body.getReader();
  for (let piece; !(piece = await reader.read()).done; ) {
    loaded += piece.value.length;
    const now = Math.floor((100 * loaded) / BYTES_TO_START);
    if (now > percent) postMessage({ percent: (percent = now) });
  }
}

// Pyodide tells of no progress, and waits for ever if its WebAssembly fails. So both are watched.
const [plainFetch, { instantiateStreaming }] = [fetch, WebAssembly];
self.fetch = (address, options) => {
  const asked = plainFetch(address, options).then((answer) => {
    if (!answer.ok) throw new Error(`${address}: ${answer.status}`);
    count(answer.clone()).catch(fail);
    return answer;
  });
  asked.catch(fail);
  return asked;
};
WebAssembly.instantiateStreaming = async (asked, imports) => {
  const [answer, type] = [await asked, "application/wasm"];
  const known = answer.headers.get("content-type") === type; // not to every host
  const typed = known ? answer : new Response(answer.body, { headers: { "content-type": type } });
  return instantiateStreaming(typed, imports).catch(fail);
};

async function start() {
  const [python, packages] = await Promise.all([
    loadPyodide({ indexURL: beside("pyodide/"), createPyodideModule }),
    fetch(beside("packages.zip")).then((answer) => answer.arrayBuffer()),
  ]);
  python.unpackArchive(packages, "zip", { extractDir: "/packages" });
  python.runPython("import sys; sys.path.insert(0, '/packages')");
  const { answer } = python.pyimport("tiebreak.page.in_browser");
  postMessage({ started: true });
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
started.catch(fail);

addEventListener("message", async ({ data: { address, files } }) => {
  try {
    postMessage({ answered: (await started)(address, files) });
  } catch (error) {
    fail(error);
  }
});
