// Keeps each event in this browser, with its files and all that was entered for it.

import { fundKeys, showFund } from "./fund.js";
import { all, byId, controlOf, putFile } from "./requests.js";
import { waiting } from "./settings.js";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open(`tiebreak ${new URL(".", location).pathname}`);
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
export const allKept = () => inStore((store) => store.getAll()).catch(() => []);
export const forget = (id) => inStore((store) => store.delete(id));

const keyOf = (field) => [field.dataset.only, field.dataset.option, controlOf(field).type].join(" ");

function valueOf(input) {
  if (input.type === "file") return input.files[0];
  return input.type === "checkbox" ? input.checked : input.value;
}

/** Store the controls as they stand. An untouched copy of the same event makes way. */
export async function keep(source, view) {
  const filled = all("[data-option]").map((field) => [keyOf(field), valueOf(controlOf(field))]);
  const values = Object.fromEntries(filled.filter(([, value]) => value));
  const fund = fundKeys();
  const touched = Object.keys({ ...values, ...fund, ...waiting }).length > 0;
  const work = { id: source.id, source, view, values, fund, waiting: { ...waiting }, touched, at: Date.now() };
  const isNew = !source.kept;
  source.kept = true;
  await inStore((store) => store.put(work));
  if (!isNew || !source.example) return;
  for (const other of await allKept()) {
    if (other.id !== work.id && other.source.example === source.example && !other.touched) await forget(other.id);
  }
}

/** Set every control from kept work, or without any, back to its start. */
export function restore(work = {}) {
  byId("desk").reset();
  for (const field of all("[data-option]")) {
    const [input, value] = [controlOf(field), work.values?.[keyOf(field)]];
    if (input.type === "file") putFile(field, value);
    else if (input.type === "checkbox") input.checked = Boolean(value);
    else {
      input.value = value ?? "";
      // Rounds and players are offered only once the event has been read.
      if (value && input.options && input.value !== value) input.add(new Option(value, value, false, true));
    }
  }
  for (const key of Object.keys(waiting)) delete waiting[key];
  Object.assign(waiting, work.waiting);
  showFund(work.fund ?? {});
}

/** List the kept events on the first screen, the latest first. */
export async function showKept(resume) {
  const item = (work) => {
    const { name } = work.source;
    const when = new Date(work.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const drop = () => forget(work.id).then(() => showKept(resume));
    return make(
      "li",
      make("button.resume", { type: "button", click: () => resume(work) }, make("b", name), " ", make("small", when)),
      make("button.link", { type: "button", "aria-label": `Forget ${name}`, click: drop }, "Forget"),
    );
  };
  const works = (await allKept()).sort((a, b) => b.at - a.at);
  byId("kept").hidden = !works.length;
  byId("kept").querySelector("ul").replaceChildren(...works.map(item));
}
