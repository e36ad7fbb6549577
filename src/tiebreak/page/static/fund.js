// The editor of the prizes. Each input is one key of a prize file, which is what gets sent.

const editor = document.getElementById("fund");
const categories = document.getElementById("categories");
const [general, clubs] = editor.querySelectorAll("[data-table]");
const inputsOf = (part) => [...part.querySelectorAll("[data-fund]")];
const edited = () => editor.dispatchEvent(new Event("edit", { bubbles: true }));

function keysOf(part) {
  const filled = inputsOf(part).filter((input) => !input.closest(".idle") && (input.value.trim() || input.validity.badInput));
  const value = ({ value, type, validity }) => {
    if (validity.badInput) return "?"; // refused, and not passed over
    return type === "number" ? Number(value) : value === "true" || (value !== "false" && value.trim());
  };
  return Object.fromEntries(filled.map((input) => [input.dataset.fund, value(input)]));
}

/** What the editor holds, as the keys of a prize file. */
export function fundKeys() {
  const category = [...categories.children].map(keysOf).filter((keys) => Object.keys(keys).length);
  const ofClubs = keysOf(clubs);
  return {
    ...keysOf(general),
    ...(category.length && { category }),
    ...(Object.keys(ofClubs).length && { clubs: { name: "School", ...ofClubs } }),
  };
}

/** Keys as TOML, under the heading `under` if there is one. Its values are written as JSON's are. */
export function toml(keys, under = "") {
  const line = ([key, value]) => `${key} = ${JSON.stringify(value)}\n`;
  const plain = Object.entries(keys).filter(([, value]) => typeof value !== "object");
  const table = (heading, each) => `\n${heading}\n${toml(each)}`;
  const name = (key) => [under, key].filter(Boolean).join(".");
  return [
    under && `\n[${under}]\n`,
    ...plain.map(line),
    ...(keys.category ?? []).map((each) => table(`[[${name("category")}]]`, each)),
    typeof keys.clubs === "object" ? table(`[${name("clubs")}]`, keys.clubs) : "",
  ].join("");
}

/** A question appears once a condition raises it. */
function showQuestions() {
  for (const question of editor.querySelectorAll("[data-raised-by]")) {
    const within = question.closest("#categories > *") ?? categories;
    const raises = (input) => input.value && question.dataset.raisedBy.split(" ").includes(input.dataset.fund);
    question.classList.toggle("idle", !inputsOf(within).some(raises));
  }
}

/** What has to be answered before there is a prize list, if anything. */
export function openQuestion() {
  const parts = [...categories.children].filter((part) => Object.keys(keysOf(part)).length);
  const asked = [...parts, general].flatMap(inputsOf).filter((input) => input.dataset.ask && !input.closest(".idle"));
  return asked.find((input) => !input.value.trim())?.dataset.ask;
}

function fill(part, keys) {
  for (const input of inputsOf(part)) input.value = keys[input.dataset.fund] ?? "";
  for (const more of part.querySelectorAll("details")) more.open = inputsOf(more).some((input) => input.value);
}

function addCategory(keys = {}) {
  const part = document.importNode(editor.querySelector("template").content.firstElementChild, true);
  fill(part, keys);
  part.querySelector("button").addEventListener("click", () => {
    part.remove();
    document.getElementById("add-category").focus();
    showQuestions();
    edited();
  });
  categories.append(part);
  showQuestions();
  return part;
}

export function showFund(keys) {
  categories.replaceChildren();
  fill(general, keys);
  fill(clubs, keys.clubs ?? {});
  for (const each of keys.category ?? []) addCategory(each);
  showQuestions();
}

document.getElementById("add-category").addEventListener("click", () => inputsOf(addCategory())[0].focus());
editor.addEventListener("input", showQuestions);
editor.addEventListener("change", edited);
