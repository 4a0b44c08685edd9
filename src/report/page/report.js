// The report's sources and functions, from the JSON that html_overview.c writes.
import {isMeasured, makeFigures, readCount, sumFigures} from "./figures.js";
import {withoutArguments} from "./text.js";
import {buildTree} from "./tree.js";

// A source or a scope is a leaf of its tree: {path, figures, functions}.
function readSources(records) {
  const uses = new Map();
  return records.map((record, number) => {
    // Paths that differ only in bytes that are no UTF-8 arrive alike, yet each needs an address.
    const title = record.path || "(unknown)",
      use = (uses.get(title) ?? 0) + 1;
    uses.set(title, use);
    const figures = makeFigures(metric => {
      const [hit, total] = record[metric] ?? [0, 0];
      return {hit, total, unknown: !record[metric]};
    });
    const path = use > 1 ? `${title} [${use}]` : title;
    return {path, figures, functions: [], number, isSource: true, isUnknown: !record.path};
  });
}

// `rank` is the place in the command's order of names.
const readFunctions = (records, sources) =>
  records.map(([name, hits, sourceNumber, line, scopeStart, scopeLength], rank) => {
    const source = sources[sourceNumber],
      scopeEnd = scopeStart + scopeLength;
    const row = {name, hits: readCount(hits), source, line, scopeStart, scopeEnd, rank};
    source.functions.push(row);
    return row;
  });

const LONGEST_SCOPE = 1000;

// The instances of one template share a scope.
function gatherScopes(functions) {
  const members = Map.groupBy(functions, ({name, scopeStart, scopeEnd}) =>
    withoutArguments(name.slice(scopeStart, scopeEnd)).slice(0, LONGEST_SCOPE).toWellFormed(),
  );
  return [...members].map(([scope, rows]) => {
    const called = {hit: rows.filter(row => row.hits > 0).length, total: rows.length};
    const figures = makeFigures(metric => (metric === "functions" ? called : {hit: 0, total: 0}));
    return {path: scope || "(global)", figures, functions: rows};
  });
}

// Scopes say more than sources if there are no lines, and hardly any sources for the functions.
function scopesSayMore(sources, functions) {
  const placed = functions.filter(row => !row.source.isUnknown).length;
  return (
    !isMeasured(sumFigures(sources.map(source => source.figures)).lines) &&
    functions.some(row => row.scopeEnd > 0) &&
    (sources.length < 3 || placed < functions.length / 2)
  );
}

export const GROUPINGS = {
  source: {title: "Sources", list: "Files", top: "All sources", breaks: /(?<=\/)/},
  scope: {title: "Scopes", list: "Scopes", top: "All scopes", breaks: /(?<=::|\.)(?![^(]*\))/},
};

export function readReport(json) {
  const data = JSON.parse(json),
    trees = {};
  const sources = readSources(data.sources),
    functions = readFunctions(data.functions, sources);
  return {
    decimals: data.decimals,
    functionSort: data.sort,
    isChange: data.isChange,
    isEmpty: sources.length === 0,
    hasScopes: functions.some(row => row.scopeEnd > 0),
    hasPaths: sources.some(source => !source.isUnknown),
    firstGrouping: scopesSayMore(sources, functions) ? "scope" : "source",
    treeBy: by =>
      (trees[by] ??= buildTree(by === "source" ? sources : gatherScopes(functions), GROUPINGS[by])),
  };
}
