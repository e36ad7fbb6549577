// Opens a row of the standings into its working. It decides and words nothing: every figure, group
// and sentence comes from workings.py.

/** Look up the verdict of the first fork at which two parted, or else of the place they share. */
function verdictOf(data, one, other) {
  const [ahead, behind] = other.rank < one.rank ? [other, one] : [one, other];
  const fork = ahead.forks.findIndex(([group], at) => group !== behind.forks[at][0]);
  const [, own, verdict] = ahead.forks.at(fork);
  const [column, answer, ...reasons] = data.shelf[verdict];
  const facts = { ahead: ahead.name, behind: behind.name, own, other: behind.forks.at(fork)[1] };
  return { column, reasons, answer: fillIn(answer, facts) };
}

/** `lines` go by round, with null for one that is left out. */
function termsOf(data, person, lines) {
  return lines.flatMap((line, slot) => {
    if (line === null) return [];
    const [counts, why, cut, isRound] = data.shelf[line];
    const [round, ...game] = isRound ? person.games[slot] : [];
    const [opponent = "", result = ""] = game.map((text) => data.shelf[text]);
    return { round, opponent, result, counts, why, cut };
  });
}

/** A name written `Last,First` may break at its comma, as it does in the tables. */
const wrapping = (name) => name.split(/(?<=,)(?=\S)/).flatMap((part, at) => (at ? [make("wbr"), part] : part));

function termsTable(words, terms, total, sum) {
  const row = (term) =>
    make(
      term.cut ? "tr.cut" : "tr",
      make("td.n", term.round),
      make("td", wrapping(term.opponent), " ", make(term.why.length > 16 ? "small.note" : "small", term.why)),
      make("td", term.result),
      make("td.n", term.cut ? make("s", term.counts) : term.counts),
    );
  const heading = (text, index) => make(index % 3 ? "th" : "th.n", { scope: "col" }, text);
  return make(
    "table.terms",
    make("thead", make("tr", words.headings.map(heading))),
    make("tbody", terms.map(row)),
    make("tfoot", make("tr", make("td", { colspan: 3 }, sum), make("td.n", total))),
  );
}

/** One participant's sum in one column. */
function sumOf(data, person, column) {
  const { terms, attempts = [], value, sum } = person.columns[column];
  const table = (lines, total, sum) => termsTable(data.words, termsOf(data, person, lines), total, sum);
  if (terms.length) return [table(terms, value, data.shelf[sum])];
  return [
    ...attempts.flatMap(([sentence, lines, total]) => [
      make("p", data.shelf[sentence]),
      lines.some((line) => line !== null) && table(lines, total, data.words.total),
    ]),
    make("p", data.shelf[sum]),
  ];
}

function columnSection(data, column, people, group, decides, width) {
  const about = data.columns[column];
  const values = people.map((person) => person.columns[column].value).join(" · ");
  const bars = group.map((person) => ({
    label: `${person.rank}. ${person.name}`,
    value: person.columns[column].value,
    terms: termsOf(data, person, person.columns[column].terms),
    chosen: people.includes(person),
  }));
  const side = (person) =>
    make("div", people.length > 1 && make("h4", person.name), sumOf(data, person, column));
  return make(
    "details",
    { open: decides },
    make(
      "summary",
      make("h3", about.name),
      decides && make("small", data.words.decides),
      make("span", decides ? make("mark", values) : values),
    ),
    make("p.definition", about.definition),
    about.stacks && group.length > 1 && stackedBars(data.words, bars, width),
    make("div.sides", people.map(side)),
  );
}

/** The warnings that bear on any of `people`. Those after the first few are folded. */
function warningsOf(data, people) {
  const notes = [...new Set(people.flatMap((person) => person.warnings))];
  const list = (some) => make("ul", some.map((note) => make("li", data.shelf[note])));
  const folded = notes.length > 5 ? notes.splice(4) : [];
  const more = make("summary", fillIn(data.words.moreWarnings, { count: folded.length }));
  return (
    notes.length > 0 &&
    make(
      "div.bearing",
      { role: "note", "aria-label": data.words.warnings },
      list(notes),
      folded.length > 0 && make("details", more, list(folded)),
    )
  );
}

/** The whole account of one, or of two side by side. */
function accountOf(data, number, versus, width) {
  const person = data.people[number];
  const people = versus ? [person, data.people[versus]].sort((a, b) => a.rank - b.rank) : [person];
  const group = versus ? people : person.near.map((each) => data.people[each]);
  const told = (versus ? [{ versus }] : person.placing).map((each) =>
    each.versus === undefined ? { answer: data.shelf[each] } : verdictOf(data, person, data.people[each.versus]),
  );
  const [answer, ...reasons] = [...told.map((each) => each.answer), ...(versus ? told[0].reasons : [])];
  const both = [number, versus || person.rival].sort((a, b) => a - b).join(" ");
  const details = (data.details[both] ?? []).map((sentence) => data.shelf[sentence]);
  const decides = (column) => told.some((each) => each.column === data.columns[column].code);
  return [
    make("p.lead", answer),
    warningsOf(data, people),
    make("ul.reasons", [...reasons, ...details].map((reason) => make("li", reason))),
    data.columns.map((_, column) => columnSection(data, column, people, group, decides(column), width)),
    data.rounds.length > 1 && [make("h3", data.words.history), rankByRound(data, people, width)],
  ];
}

function isUnder(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX < right && top <= clientY && clientY < bottom;
}

/** Show the panel for one row of `table`. `load(number, versus)` promises data that holds both. */
async function openWorking(table, number, load) {
  const rows = [...table.tBodies[0].rows];
  const nameOf = (row) => row.querySelector("button").textContent;
  const own = rows.find((row) => row.dataset.number === number);
  const option = (row) => new Option(`${row.dataset.rank}. ${nameOf(row)}`, row.dataset.number);
  const article = table.closest("article");
  const dialog = document.importNode(article.querySelector("template").content.firstElementChild, true);
  const [rival, close, body] = ["select", "button", ".account"].map((part) => dialog.querySelector(part));
  dialog.querySelector("h2").append(nameOf(own));
  rival.append(...rows.filter((row) => row !== own).map(option));
  // In the list of a board or a category, the question is about the neighbour there.
  if ("part" in table.dataset) rival.value = (own.previousElementSibling ?? own.nextElementSibling)?.dataset.number ?? "";
  // On paper the panel is all there is, so it says where it came from.
  const origin = [".facts", ".warnings", ".origin"].map((part) => article.querySelector(part)?.cloneNode(true));
  dialog.append(make("div.on-paper", make("p", article.querySelector("h1").textContent), origin));
  async function show() {
    const versus = rival.value;
    const data = await load(number, versus).catch((error) => error);
    if (versus !== rival.value) return;
    dialog.classList.toggle("two", Boolean(versus));
    const width = Math.max(Math.min(body.clientWidth - 64, 860), 260);
    const failed = data instanceof Error;
    body.replaceChildren(
      make("div", failed ? make("p", data.message) : accountOf(data, number, versus, width)),
    );
  }
  rival.addEventListener("change", show);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("mousedown", (event) => {
    if (event.target !== dialog || isUnder(dialog, event)) return;
    // Where the table is in sight beside the panel, a click on it opens another row.
    const inSight = table.getBoundingClientRect().right < dialog.getBoundingClientRect().left;
    const next = inSight && rows.find((row) => row !== own && isUnder(row, event));
    event.preventDefault();
    dialog.close();
    if (next) openWorking(table, next.dataset.number, load);
  });
  dialog.addEventListener("close", () => {
    own.classList.remove("opened");
    dialog.remove();
  });
  own.classList.add("opened");
  own.querySelector("button").focus({ preventScroll: true }); // where the focus comes back to
  document.body.append(dialog);
  dialog.showModal();
  close.focus();
  await show();
}

/** Bring a table of standings to life. */
function enliven(article, load) {
  const table = article.querySelector(".standings");
  for (const each of article.querySelectorAll("[data-needs-script]")) each.hidden = false;
  table.classList.add("lively");
  table.tBodies[0].addEventListener("click", (event) => {
    const row = event.target.closest("tr");
    const selecting = !event.target.closest("button") && String(getSelection());
    if (row && !selecting) openWorking(table, row.dataset.number, load);
  });
  offerSearch(article, table);
  keepInSight(article, table);
}
