// What the filter box matches: words anywhere, or a glob as the command has them. Case is ignored.

const escaped = character => `\\u{${character.codePointAt(0).toString(16)}}`;

// A range that runs backwards holds nothing.
function setPattern(negation, members) {
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gsu)]
    .filter(([, low, high = low]) => low.codePointAt(0) <= high.codePointAt(0))
    .map(([, low, high = low]) => `${escaped(low)}-${escaped(high)}`);
  return `[${negation ? "^" : ""}${ranges.join("")}]`;
}

// An expression for each part between the stars. One for the whole glob could backtrack for ever.
function globParts(glob) {
  const parts = ["^"];
  const tokens = /\[([!^]?)(.[^\]]*)\]|\\(.)|./gsu;
  for (const [token, negation, members, quoted] of glob.matchAll(tokens)) {
    if (token === "*") parts.push("");
    else if (members) parts.push(parts.pop() + setPattern(negation, members));
    else parts.push(parts.pop() + (token === "?" ? "." : escaped(quoted ?? token)));
  }
  parts.push(`${parts.pop()}$`);
  return parts.map(part => new RegExp(part, "gisu"));
}

// Each part is taken at its earliest place, which is never worse than a later one.
function matchesParts(parts, text) {
  let from = 0;
  return parts.every(part => {
    part.lastIndex = from;
    const matches = part.test(text);
    from = part.lastIndex;
    return matches;
  });
}

// Returns a test of a text. Words are tried for a glob too, since `char*` is often just a type.
export function matcher(query) {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const parts = /[*?[]/.test(query) && globParts(query.trim());
  return text =>
    words.every(word => text.toLowerCase().includes(word)) || (parts && matchesParts(parts, text));
}
