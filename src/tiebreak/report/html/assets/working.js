// Opens a row of the standings into its working. It ranks nothing: every figure, group and phrase
// comes from workings.py and verdicts.py.

/** The sentence that says what decided between two, and why each column before it did not. */
function verdictOf(data, one, other) {
  const [ahead, behind] = other.rank < one.rank ? [other, one] : [one, other];
  const reasons = [];
  for (const [column, own] of ahead.columns.entries()) {
    const theirs = behind.columns[column];
    const at = own.parts.findIndex(([group], part) => group !== theirs.parts[part][0]);
    if (at >= 0) {
      const [, value, words] = own.parts[at];
      const margin = data.shelf[words].join(`${value} to ${theirs.parts[at][1]}`);
      return { column, reasons, answer: `${ahead.name} is ahead of ${behind.name} ${margin}.` };
    }
    const [value, ifSame, ifNot] = data.shelf[own.level];
    reasons.push(value === data.shelf[theirs.level][0] ? ifSame : ifNot);
  }
  const shared = `${ahead.name} and ${behind.name} share ${ahead.place} place`;
  return { column: -1, reasons, answer: `${shared}: nothing on the list separates them.` };
}

function termsOf(data, person, lines) {
  return lines.map(([game, line]) => {
    const [round, opponent, result] = person.games[game];
    const [counts, why, cut] = data.shelf[line];
    return { round, opponent: data.shelf[opponent], result: data.shelf[result], counts, why, cut };
  });
}

function termsTable(terms, total, sum) {
  const row = (term) => {
    const why = [term.why, term.cut && `cut: ${term.cut}`].filter(Boolean).join("; ");
    return make(
      term.cut ? "tr.cut" : "tr",
      make("td.n", term.round),
      make("td", term.opponent, " ", make(why.length > 16 ? "small.note" : "small", why)),
      make("td", term.result),
      make("td.n", term.cut ? make("s", term.counts) : term.counts),
    );
  };
  const heading = (text, index) => make(index % 3 ? "th" : "th.n", { scope: "col" }, text);
  return make(
    "table.terms",
    make("thead", make("tr", ["Rd", "Opponent", "Result", "Counts"].map(heading))),
    make("tbody", terms.map(row)),
    make("tfoot", make("tr", make("td", { colspan: 3 }, sum), make("td.n", total))),
  );
}

/** One participant's sum in one column. */
function sumOf(data, person, column) {
  const { terms, attempts = [], value, sum } = person.columns[column];
  const words = data.shelf[sum];
  if (terms.length) return [termsTable(termsOf(data, person, terms), value, words)];
  return [
    ...attempts.flatMap(([sentence, lines, total]) => [
      make("p", data.shelf[sentence]),
      lines.length > 0 && termsTable(termsOf(data, person, lines), total, "Total"),
    ]),
    make("p", `${words[0].toUpperCase()}${words.slice(1)}.`),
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
      decides && make("small", "decides"),
      make("span", decides ? make("mark", values) : values),
    ),
    make("p.definition", about.definition, about.rules && ` Under the rules ${about.rules}.`),
    about.stacks && column > 0 && group.length > 1 && stackedBars(bars, width),
    make("div.sides", people.map(side)),
  );
}

/** The whole account of one, or of two side by side. */
function accountOf(data, number, versus, width) {
  const person = data.people[number];
  const people = versus ? [person, data.people[versus]].sort((a, b) => a.rank - b.rank) : [person];
  const group = versus ? people : person.near.map((each) => data.people[each]);
  const above = group.findLast((each) => each.rank < person.rank);
  const below = group.find((each) => each.rank > person.rank);
  const verdicts = [above, below].filter(Boolean).map((rival) => verdictOf(data, person, rival));
  const pair = versus && verdictOf(data, person, data.people[versus]);
  const [answer, ...reasons] = pair
    ? [pair.answer, ...pair.reasons]
    : person.placing.map((sentence) => data.shelf[sentence]);
  const decides = (column) => verdicts.some((verdict) => verdict.column === column);
  return [
    make("p.lead", answer),
    make("ul.reasons", reasons.map((reason) => make("li", reason))),
    data.columns.map((_, column) => columnSection(data, column, people, group, decides(column), width)),
    data.rounds.length > 1 && [make("h3", "Rank by round"), rankByRound(data.rounds, people, width)],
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
  const others = rows.filter((row) => row !== own).map(option);
  const rival = make("select", new Option("Nobody", ""), others);
  const close = make("button.button.on-screen", { type: "button" }, "Close");
  const body = make("div.account", { "aria-live": "polite" });
  const article = table.closest("article");
  const dialog = make(
    "dialog.working",
    { "aria-labelledby": "working-name" },
    make(
      "div.head",
      make("h2", { id: "working-name" }, nameOf(own)),
      make("label.on-screen", "Side by side with", rival),
      close,
    ),
    body,
    // On paper the panel is all there is, so it says where it came from.
    make("div.on-paper", make("p", article.querySelector("h1").textContent),
      [".facts", ".warnings", ".origin"].map((part) => article.querySelector(part)?.cloneNode(true))),
  );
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
  const sheet = table.parentElement;
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  for (const each of article.querySelectorAll("[data-needs-script]")) each.hidden = false;
  table.classList.add("lively");
  table.tBodies[0].addEventListener("click", (event) => {
    const row = event.target.closest("tr");
    const selecting = !event.target.closest("button") && String(getSelection());
    if (row && !selecting) openWorking(table, row.dataset.number, load);
  });
  article.querySelector("[data-find]").addEventListener("input", (event) => {
    const words = plain(event.target.value).split(/[\s,]+/);
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) {
      const name = plain(row.querySelector("button").textContent);
      row.hidden = !words.every((word) => name.includes(word) || word === row.dataset.number);
    }
    article.querySelector("[data-nobody]").hidden = rows.some((row) => !row.hidden);
  });
  // Headings can follow the page down only if the table need not scroll sideways.
  const fit = () => sheet.classList.toggle("fits", table.offsetWidth <= sheet.clientWidth + 1);
  new ResizeObserver(fit).observe(sheet);
}
