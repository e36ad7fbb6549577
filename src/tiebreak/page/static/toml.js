// Writes keys as TOML. Its strings, numbers and booleans are written as JSON's are.

export const isTable = (value) => value?.constructor === Object;
const areTables = (value) => Array.isArray(value) && value.length > 0 && value.every(isTable);
const quoted = (value) => JSON.stringify(value).replaceAll("\x7f", "\\u007f");
const named = (key) => (/^[\w-]+$/.test(key) ? key : quoted(key));
const pair = ([key, value]) => `${named(key)} = ${written(value)}`;

function written(value) {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  return isTable(value) ? `{ ${Object.entries(value).map(pair).join(", ")} }` : quoted(value);
}

const lines = (entries) => entries.map((entry) => `${pair(entry)}\n`).join("");

/** `keys` under the heading `under`, if there is one. A table among them gets its own heading. */
export function toml(keys, under = "") {
  const headed = ([, value]) => isTable(value) || areTables(value);
  const tables = ([key, value]) => {
    const path = (under && `${under}.`) + named(key);
    const heading = isTable(value) ? `[${path}]` : `[[${path}]]`;
    return [value].flat().map((table) => `\n${heading}\n${lines(Object.entries(table))}`);
  };
  const entries = Object.entries(keys);
  const plain = lines(entries.filter((entry) => !headed(entry)));
  return [under && `\n[${under}]\n`, plain, ...entries.filter(headed).flatMap(tables)].join("");
}
