// The lines of one source, from the JSON that html_listings.c writes.
import {find} from "./dom.js";
import {readCount} from "./figures.js";

const pairsOf = numbers =>
  Array.from({length: numbers.length / 2}, (_, index) => numbers.slice(2 * index, 2 * index + 2));

export const takenOf = outcomes => outcomes.filter(outcome => outcome.hits > 0).length;

// In the words of `covtab show`.
function statusOf({hits, branches}) {
  if (hits === 0) return "missed";
  if (takenOf(branches) < branches.length) return "partial";
  return "hit";
}

// A line is {number, hits, status, branches, conditions}. It has no hits if only its branches count.
function readLines(data) {
  const lines = new Map();
  function lineAt(number) {
    if (!lines.has(number)) lines.set(number, {number, branches: [], conditions: []});
    return lines.get(number);
  }
  for (const [number, hits] of pairsOf(data.lines)) lineAt(number).hits = readCount(hits);
  for (const list of ["branches", "conditions"]) {
    for (const [number, hits, kind, label] of data[list]) {
      lineAt(number)[list].push({hits: readCount(hits), kind, label});
    }
  }
  for (const line of lines.values()) line.status = statusOf(line);
  return lines;
}

// A miss is a stretch of missed lines, or of partial ones. Like a range of `summary --missing`, it
// runs on over lines that were not measured.
function missesOf(measured) {
  const misses = [];
  measured.forEach(({number, status}, index) => {
    if (status === "hit") return;
    if (measured[index - 1]?.status === status) misses.at(-1).last = number;
    else misses.push({first: number, last: number, status});
  });
  return misses;
}

// Those near a range, among the lines of the code.
function linesNear(ranges, distance, count) {
  const numbers = [];
  for (const [first, last] of ranges) {
    const start = Math.max(first - distance, (numbers.at(-1) ?? 0) + 1);
    for (let number = start; number <= Math.min(last + distance, count); number++) {
      numbers.push(number);
    }
  }
  return numbers;
}

const CONTEXT_LINES = 4;

export function readListing(source) {
  const data = JSON.parse(find("#listings").children[source.number].textContent);
  const lines = readLines(data), changes = pairsOf(data.changed);
  const measured = [...lines.values()].sort((a, b) => a.number - b.number);
  return {
    lines,
    measured,
    misses: missesOf(measured),
    code: data.code, // empty if the page does not hold it
    changed: new Set(linesNear(changes, 0, data.code.length)),
    nearChange: linesNear(changes, CONTEXT_LINES, data.code.length),
  };
}
