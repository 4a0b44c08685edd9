// The functions of a folder, file or scope as a table, in the orders of `covtab merge`.
import {cell, element, find, showChoices} from "./dom.js";
import {compare, grouped} from "./figures.js";
import {matcher} from "./filter.js";
import {fitCounts, readOrder, showFilter, showStatus, sortHead, sorted} from "./table.js";
import {foldInto, functionName} from "./text.js";

const FUNCTION_SORTS = {
  name: {title: "Function", compare: (a, b) => a.rank - b.rank},
  hits: {
    title: "Hits",
    compare: (a, b) => compare(b.hits, a.hits) || a.rank - b.rank,
    descends: true,
  },
  source: {
    title: "Source",
    compare: (a, b) => a.source.number - b.source.number || a.rank - b.rank,
  },
};

const CALLS = {all: "All", called: "Called", never: "Never called"};

const PLACE_ROOM = 70;

export const hitsCell = ({hits}) => cell(hits > 0 ? "count" : "count lacking", grouped(hits));

function placeCell(view, {source, line}) {
  if (source.isUnknown) return cell("place");
  const link = element("a", {href: view.linkToNode(source, {line})});
  return cell(
    "place",
    ...foldInto(link, line ? `${source.path}:${line}` : source.path, PLACE_ROOM),
  );
}

function functionRow(view, row) {
  const link = element("a", {href: view.linkToFunction(row)});
  return element(
    "tr",
    {},
    element("th", {scope: "row", className: "name"}, ...functionName(link, row)),
    hitsCell(row),
    ...(view.report.hasPaths ? [placeCell(view, row)] : []),
  );
}

export function showFunctions(view, rows) {
  const {address, functions, report} = view,
    table = find("#table");
  const order = readOrder(FUNCTION_SORTS, address.sort, report.functionSort);
  const calls = Object.hasOwn(CALLS, address.calls) ? address.calls : "all";
  const matches = matcher(address.filter);
  const shown = sorted(
    functions.filter(
      ({name, hits}) => (calls === "all" || (calls === "called") === hits > 0) && matches(name),
    ),
    order,
  );

  Object.assign(table, {className: "functions", ariaLabel: "Functions"});
  table.tHead.replaceChildren(
    element(
      "tr",
      {},
      sortHead(view, order, "name", "name"),
      sortHead(view, order, "hits", "count"),
      ...(report.hasPaths ? [sortHead(view, order, "source", "place")] : []),
    ),
  );
  fitCounts(
    table,
    functions.map(row => row.hits),
  );
  rows.show(shown.length, index => functionRow(view, shown[index]));
  showChoices(find("#calls"), CALLS, calls, value =>
    view.linkWith({calls: value === "all" ? "" : value}),
  );
  showFilter(view, "Filter by name");
  showStatus(shown.length, functions.length, "function");
}
