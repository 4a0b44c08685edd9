// The functions of a folder, file or scope as a table, in the orders of `covtab merge`.
import {cell, element, find, rowHead, showChoices, tableRow} from "./dom.js";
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
  const place = line ? `${source.path}:${line}` : source.path;
  return cell("place", ...foldInto(link, place, PLACE_ROOM));
}

function functionRow(view, row) {
  const link = element("a", {href: view.linkToFunction(row)});
  const cells = [rowHead("name", ...functionName(link, row)), hitsCell(row)];
  if (view.report.hasPaths) cells.push(placeCell(view, row));
  return tableRow(...cells);
}

function functionHead(view, order) {
  const cells = [sortHead(view, order, "name", "name"), sortHead(view, order, "hits", "count")];
  if (view.report.hasPaths) cells.push(sortHead(view, order, "source", "place"));
  return tableRow(...cells);
}

export function showFunctions(view, rows) {
  const {address, functions, report} = view;
  const order = readOrder(FUNCTION_SORTS, address.sort, report.functionSort);
  const calls = Object.hasOwn(CALLS, address.calls) ? address.calls : "all";
  const hasCalls = ({hits}) => calls === "all" || calls === (hits > 0 ? "called" : "never");
  const matches = matcher(address.filter);
  const chosen = functions.filter(row => hasCalls(row) && matches(row.name));
  const shown = sorted(chosen, order);
  const counts = functions.map(row => row.hits);

  const table = Object.assign(find("#table"), {className: "functions", ariaLabel: "Functions"});
  table.tHead.replaceChildren(functionHead(view, order));
  fitCounts(table, counts);
  rows.show(shown.length, index => functionRow(view, shown[index]));
  showChoices(find("#calls"), CALLS, calls, value =>
    view.linkWith({calls: value === "all" ? "" : value}),
  );
  showFilter(view, "Filter by name");
  showStatus(shown.length, functions.length, "function");
}
