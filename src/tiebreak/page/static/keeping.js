// Keeps the work on each event in this browser, with its files.

import { byId } from "./fields.js";
import { newId } from "./work.js";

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

const lastKept = new WeakMap(); // by work: what it held then
const contentOf = ({ title, at, together, sections }) =>
  JSON.stringify([title, at, together, sections], (_, value) => (value instanceof File ? [value.name, value.size, value.lastModified] : value));

/** If another tab has changed the same work meanwhile, this one's becomes a copy, and both are kept. */
function put(store, work) {
  const request = store.get(work.id);
  request.onsuccess = ({ target: { result: stored } }) => {
    if (stored && contentOf(stored) === contentOf(work)) return (work.keptAt = stored.keptAt);
    if (stored && stored.keptAt !== work.keptAt) {
      const shown = history.state?.id === work.id;
      work.id = newId();
      if (shown) history.replaceState({ ...history.state, id: work.id }, "");
    }
    work.keptAt = Math.max(Date.now(), (work.keptAt ?? 0) + 1);
    store.put(work);
  };
  return request;
}

/** An untouched copy of the same example makes way. The page warns if the browser will not keep it. */
export async function keep(work) {
  const [isNew, content] = [!work.keptAt, contentOf(work)];
  if (lastKept.get(work) === content) return;
  lastKept.set(work, content);
  byId("unkept").hidden = await inStore((store) => put(store, work)).then(() => true, () => !lastKept.delete(work));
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
