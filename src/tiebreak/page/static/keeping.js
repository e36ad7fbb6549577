// Keeps the work on each event in this browser, with its files.

import { byId } from "./fields.js";

const SHAPE = 1; // of what is kept; a later one must still open this

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open(`tiebreak work ${new URL(".", location).pathname}`, SHAPE);
  request.onupgradeneeded = () => request.result.createObjectStore("events", { keyPath: "id" });
  return settled(request);
})();
database.catch(() => {}); // whoever uses it hears of that

async function inStore(act) {
  const transaction = (await database).transaction("events", "readwrite");
  const request = act(transaction.objectStore("events"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const kept = (id) => inStore((store) => store.get(id)).catch(() => undefined);
const allKept = () => inStore((store) => store.getAll()).catch(() => []);
const forget = (id) => inStore((store) => store.delete(id));

/** Whether nothing of the user's is in it: no file, and nothing entered. */
function isBare({ title, sections: [{ source, values, fund, otherSide }, another] }) {
  return !(title || another || source?.file || source?.link || otherSide || Object.keys({ ...values, ...fund }).length);
}

/** An untouched copy of the same example makes way. The page warns if the browser will not keep it. */
export async function keep(work) {
  const isNew = !work.keptAt;
  work.keptAt = Date.now();
  byId("unkept").hidden = await inStore((store) => store.put(work)).then(() => true, () => false);
  for (const other of isNew ? await allKept() : []) {
    if (other.id !== work.id && other.name === work.name && isBare(other)) await forget(other.id);
  }
}

/** List the kept events on the first screen, the latest first. */
export async function showKept(resume) {
  const item = (work) => {
    const name = work.title || work.name;
    const when = new Date(work.keptAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const drop = () => forget(work.id).then(() => showKept(resume));
    return make(
      "li",
      make("button.resume", { type: "button", click: () => resume(work) }, make("b", name), " ", make("small", when)),
      make("button.link", { type: "button", "aria-label": `Forget ${name}`, click: drop }, "Forget"),
    );
  };
  const works = (await allKept()).sort((a, b) => b.keptAt - a.keptAt);
  byId("kept").hidden = !works.length;
  byId("kept").querySelector("ul").replaceChildren(...works.map(item));
}
