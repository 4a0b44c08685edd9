// The lines of one source, from the JSON that html_listings.c writes.
import {find} from "./dom.js";
import {readCount} from "./figures.js";

// In the order of `enum line_status`, and in the words of `covtab show`.
const STATUSES = ["missed", "partial", "hit"];

const inGroups = (values, size) =>
  Array.from({length: values.length / size}, (_, index) =>
    values.slice(size * index, size * (index + 1)),
  );

// A line is {number, hits, status, continues, branches, conditions}. One within a long statement
// may have branches alone.
function readLines(data) {
  const lines = new Map();
  function lineAt(number) {
    if (!lines.has(number)) lines.set(number, {number, status: "", branches: [], conditions: []});
    return lines.get(number);
  }
  for (const [number, hits, status, continues] of inGroups(data.lines, 4)) {
    Object.assign(lineAt(number), {hits: readCount(hits), status: STATUSES[status], continues});
  }
  for (const list of ["branches", "conditions"]) {
    for (const [number, hits, kind, label] of data[list]) {
      lineAt(number)[list].push({hits: readCount(hits), kind, label});
    }
  }
  return lines;
}

// A miss is a partial line, or a stretch of missed lines as in `summary --missing`.
function missesOf(measured) {
  const misses = [];
  for (const {number, status, continues} of measured) {
    if (continues) misses.findLast(miss => miss.status === "missed").last = number;
    else if (status && status !== "hit") misses.push({first: number, last: number, status});
  }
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
  const lines = readLines(data);
  const changes = inGroups(data.changed, 2);
  const measured = [...lines.values()].sort((a, b) => a.number - b.number);
  return {
    lines,
    measured,
    misses: missesOf(measured),
    code: data.code, // empty if the page does not hold it
    changed: new Set(linesNear(changes, 0, data.code.length)),
    nearChange: linesNear(changes, CONTEXT_LINES, data.code.length),
    contextHits: new Map(inGroups(data.context, 2)), // of the lines outside a change too
  };
}
