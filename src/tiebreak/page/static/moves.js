// Shows who stands elsewhere than in the table that was on the screen before.

const MOST_NAMED = 4;
const MOST_ANIMATED = 60;

/** For each start number in `article`: its name, rank and row. */
export function placesIn(article) {
  const rows = [...article.querySelectorAll(".standings tbody tr")];
  const place = (row, at) => [
    row.dataset.number,
    { name: row.querySelector("button").textContent, rank: Number(row.dataset.rank), at },
  ];
  return new Map(rows.map(place));
}

/** Mark the rows that moved, slide them from where they were, and say it in a sentence. */
export function showMoves(article, before, ifNobody) {
  const now = [...placesIn(article)];
  if (!now.length || now.some(([number, { name }]) => before.get(number)?.name !== name)) return "";
  const rows = article.querySelector(".standings tbody").rows;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const height = calm ? 0 : rows[0].offsetHeight;
  const moved = now.filter(([number, { rank }]) => before.get(number).rank !== rank);
  for (const [number, { rank, at }] of moved) {
    const was = before.get(number);
    const way = rank < was.rank ? "up" : "down";
    const badge = make(`span.move.on-screen.${way}`, Math.abs(was.rank - rank));
    rows[at].querySelector("th").append(" ", badge);
    if (height && at < MOST_ANIMATED) {
      const from = `translateY(${(Math.min(was.at, MOST_ANIMATED) - at) * height}px)`;
      rows[at].animate({ transform: [from, "none"] }, { duration: 450, easing: "ease-in-out" });
    }
  }
  if (!moved.length) return ifNobody;
  const named = moved
    .slice(0, MOST_NAMED)
    .map(([number, { name, rank }]) => `${name} from ${before.get(number).rank} to ${rank}`);
  const rest = moved.length - named.length;
  return `${moved.length} moved: ${named.join("; ")}${rest ? `; and ${rest} more` : ""}.`;
}
