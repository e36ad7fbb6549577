// Finds a name in the standings, and keeps what matters in sight on a phone.
"use strict";

/** These outlast a table that the page draws again. */
const looking = { for: "", atAllColumns: false };

/** A name without its accents, and as it is spelt where they cannot be typed: Muller and Mueller. */
function spellings(text) {
  const letters = { ß: "ss", ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ı: "i" };
  const spelt = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };
  const lower = text.normalize("NFC").toLowerCase();
  const plain = (map) => lower.replace(/[^ -~]/g, (each) => map[each] ?? each).normalize("NFD").replace(/\p{M}/gu, "");
  return [plain(letters), plain({ ...letters, ...spelt })];
}

/** Whether each word that is sought is in the name, or is the start number. */
function isFound(sought, name, number) {
  const spelt = spellings(name).join(" ");
  return sought.split(/[\s,]+/).every((word) => spellings(word).some((each) => spelt.includes(each) || each === number));
}

function offerSearch(article, table) {
  const input = article.querySelector("[data-find]");
  function find() {
    looking.for = input.value;
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) row.hidden = !isFound(input.value, row.querySelector("button").textContent, row.dataset.number);
    article.querySelector("[data-nobody]").hidden = rows.some((row) => !row.hidden);
  }
  input.addEventListener("input", find);
  input.value = looking.for;
  if (looking.for) find();
}

/** A table too wide for a phone shows only the rank, the name, the points and the deciding value.
 * On request all its other columns are folded below the name. */
function keepInSight(article, table) {
  const [sheet, headings] = [table.parentElement, [...table.tHead.rows[0].cells]];
  const toggle = article.querySelector("[data-columns]");
  const [first] = table.tBodies[0].rows;
  const always = { 0: 3, [first?.querySelector("th").cellIndex]: "name", [first?.querySelector(".points")?.cellIndex]: 3 };
  function markColumns() {
    const labels = headings.map((heading) => heading.firstChild.textContent);
    for (const row of table.rows) {
      for (const [at, cell] of [...row.cells].entries()) {
        cell.dataset.fit = always[at] ?? "below";
        cell.dataset.label = labels[at];
      }
      const decides = row.querySelector("[data-fit=below] mark")?.parentElement;
      if (decides) decides.dataset.decides = decides.dataset.label;
    }
  }
  const fits = () => table.offsetWidth <= sheet.clientWidth + 1;
  let width = null;
  function fit() {
    width = sheet.clientWidth;
    table.classList.remove("brief", "folds");
    toggle.hidden = !matchMedia("screen and (max-width: 40rem)").matches;
    toggle.textContent = looking.atAllColumns ? "Show only what decides" : "Show all columns";
    if (!toggle.hidden && (looking.atAllColumns || !fits())) {
      if (!headings[0].dataset.fit) markColumns();
      table.classList.add("folds");
      table.classList.toggle("brief", !looking.atAllColumns);
    }
    // Headings can follow the page down only if the table need not scroll sideways.
    sheet.classList.toggle("fits", fits());
  }
  toggle.addEventListener("click", () => {
    looking.atAllColumns = !looking.atAllColumns;
    fit();
  });
  fit();
  new ResizeObserver(() => width === sheet.clientWidth || requestAnimationFrame(fit)).observe(sheet);
}
