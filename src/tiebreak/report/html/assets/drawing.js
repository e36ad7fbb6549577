// Builds elements and the two pictures of a working. Text only ever goes in as text.
"use strict";

/** `make("td.n", {title: "x", click: listener}, child, ...)`. Null and false children are left out. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = /^(svg|g|path|polyline|circle|text)$/.test(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value !== false) element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...children.flat(2).filter((child) => child != null && child !== false));
  return element;
}

/** A sentence with `facts` in its `{gaps}`. */
function fillIn(sentence, facts) {
  return sentence.replace(/\{(\w+)\}/g, (gap, name) => (Object.hasOwn(facts, name) ? facts[name] : gap));
}

/** A bar for each of `rows`, {label, value, terms, chosen}. Cut terms hang beyond its end. */
function stackedBars(words, rows, width) {
  const size = (term) => Number(term.counts) || 0;
  const longest = Math.max(...rows.map((row) => row.terms.reduce((sum, t) => sum + size(t), 0)));
  if (!longest) return null;
  const piece = (term) => {
    const share = size(term) / longest;
    const facts = { name: term.opponent || term.result, counts: term.counts };
    const title = fillIn(term.cut ? words.cutBlock : words.block, facts);
    const fits = share * Math.max(width - 215, 300) > 6 * term.counts.length + 2;
    const element = make(term.cut ? "i.cut" : "i", { title }, fits && term.counts);
    element.style.width = `${100 * share}%`;
    return element;
  };
  const bar = (row) =>
    make(
      row.chosen ? "div.chosen" : "div",
      make("span", row.label),
      make(
        "span.stack",
        { "aria-hidden": "true" },
        row.terms.filter((term) => !term.cut && size(term)).map(piece),
        row.terms.filter((term) => term.cut).map(piece),
      ),
      make("b", row.value),
    );
  const anyCut = rows.some((row) => row.terms.some((term) => term.cut));
  return make(
    "figure.stacks",
    rows.map(bar),
    make("figcaption", anyCut ? words.blocksWithCut : words.blocks),
  );
}

/** A line for each of `people` through their rank after each of `rounds`, first place on top. */
function rankByRound({ rounds, words }, people, width) {
  const [height, top, bottom, side] = [168, 24, 44, 20];
  const ranks = people.flatMap((person) => person.history);
  const best = Math.min(...ranks);
  const span = Math.max(Math.max(...ranks) - best, 4);
  const x = (stop) => side + (stop * (width - 2 * side)) / (rounds.length - 1);
  const y = (rank) => top + ((rank - best) / span) * (height - top - bottom);
  const roomy = (stop) => (rounds.length - 1 - stop) % Math.ceil(26 / (x(1) - x(0))) === 0;
  const line = (person, index) => {
    const rival = people[1 - index];
    const isBelow = (stop) => rival && person.history[stop] > rival.history[stop];
    return make(
      `g.hue${index + 1}`,
      make("polyline", { points: person.history.map((rank, stop) => [x(stop), y(rank)]).join(" ") }),
      person.history.map((rank, stop) => [
        make("circle", { cx: x(stop), cy: y(rank), r: 3.5 }),
        roomy(stop) && make("text", { x: x(stop), y: y(rank) + (isBelow(stop) ? 18 : -9) }, rank),
      ]),
    );
  };
  const spoken = people.map((person) => `${person.name}: ${person.history.join(", ")}`).join(". ");
  return make(
    "figure.history",
    make(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${words.history}. ${spoken}` },
      rounds.map((round, stop) => [
        make("path.rule", { d: `M${x(stop)} ${top}V${height - 20}` }),
        roomy(stop) && make("text.stop", { x: x(stop), y: height - 4 }, fillIn(words.round, { round })),
      ]),
      people.map(line),
    ),
    people.length > 1 &&
      make("figcaption", people.map((person, index) => make(`b.hue${index + 1}`, person.name))),
  );
}
