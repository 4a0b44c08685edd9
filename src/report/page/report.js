// The report's sources and functions, from the JSON that html_overview.c writes.
import {isMeasured, makeFigures, readCount} from "./figures.js";
import {withoutArguments} from "./text.js";
import {buildTree} from "./tree.js";

// A source or a scope is a leaf of its tree: {path, figures, functions}.
function readSources(records) {
  const uses = new Map();
  return records.map((record, number) => {
    // Paths that differ only in bytes that are no UTF-8 arrive alike, yet each needs an address.
    const title = record.path || "(unknown)";
    const use = (uses.get(title) ?? 0) + 1;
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
    const source = sources[sourceNumber];
    const scopeEnd = scopeStart + scopeLength;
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

// The root has the report's own total, which also counts functions that no input names.
function buildScopeTree(functions, sourceTree) {
  const root = buildTree(gatherScopes(functions), /(?<=::|\.)(?![^(]*\))/, "All scopes");
  root.figures.functions = sourceTree.figures.functions;
  return root;
}

// Scopes say more than sources if the report is about functions, and has hardly a source for them.
function scopesSayMore(sources, functions, figures) {
  if (isMeasured(figures.lines) || sources.some(source => source.functions.length === 0)) {
    return false;
  }
  const placed = functions.filter(row => !row.source.isUnknown).length;
  return sources.length < 3 || placed < functions.length / 2;
}

export function readReport(json) {
  const data = JSON.parse(json);
  const sources = readSources(data.sources);
  const functions = readFunctions(data.functions, sources);
  const hasScopes = functions.some(row => row.scopeEnd > 0);
  const trees = {source: buildTree(sources, /(?<=\/)/, "All sources")};
  const opensOnScopes = hasScopes && scopesSayMore(sources, functions, trees.source.figures);
  return {
    decimals: data.decimals,
    functionSort: data.sort,
    isChange: data.isChange,
    isEmpty: sources.length === 0,
    hasScopes,
    hasPaths: sources.some(source => !source.isUnknown),
    firstGrouping: opensOnScopes ? "scope" : "source",
    treeBy: by => (trees[by] ??= buildScopeTree(functions, trees.source)),
  };
}
