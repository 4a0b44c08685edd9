// The folders and files of a folder as one table. A filter looks through all the files below it.
import {cell, element, find, rowHead, tableRow} from "./dom.js";
import {METRICS, grouped, isMeasured, meter, metricsIn, percent} from "./figures.js";
import {matcher} from "./filter.js";
import {fitCounts, readOrder, showFilter, showStatus, sortHead, sorted} from "./table.js";
import {NAME_ROOM, compareText, foldInto} from "./text.js";
import {leavesOf} from "./tree.js";

const FIGURE_COLUMNS = {percent: "share", hit: "count", total: "count", missed: "count wide"};

// What was not measured comes last, and ties go by name, as in `summary`.
function fileSorts(metric) {
  const byName = (a, b) => compareText(a.path, b.path);
  const by = (keyOf, unmeasured) => {
    const value = ({figures}) =>
      isMeasured(figures[metric]) ? keyOf(figures[metric]) : unmeasured;
    return (a, b) => value(a) - value(b) || byName(a, b);
  };
  return {
    name: {title: "Name", compare: byName},
    percent: {title: "Percent", compare: by(({hit, total}) => hit / total, 2)},
    hit: {title: "Hit", compare: by(({hit}) => -hit, 1), descends: true},
    total: {title: "Total", compare: by(({total}) => -total, 1), descends: true},
    missed: {title: "Missed", compare: by(({hit, total}) => hit - total, 0), descends: true},
  };
}

// A narrow screen has room only for the chosen metric.
const metricClass = (view, metric) => (metric === view.metric ? "" : " other-metric");

function fileHead(view, order, metrics) {
  const groups = metrics.map(metric => {
    const className = `metric${metricClass(view, metric)}`;
    return element("th", {className, scope: "colgroup", colSpan: 4}, METRICS[metric]);
  });
  const columns = metrics.flatMap(metric =>
    Object.entries(FIGURE_COLUMNS).map(([key, kind]) =>
      sortHead(view, order, key, kind + metricClass(view, metric), metric),
    ),
  );
  return [
    tableRow(cell("name"), ...groups),
    tableRow(sortHead(view, order, "name", "name"), ...columns),
  ];
}

function figureCells(view, metric, figure) {
  const {hit, total} = figure;
  const extra = metricClass(view, metric);
  if (!isMeasured(figure)) {
    const cells = Object.values(FIGURE_COLUMNS).map(kind => cell(`${kind} quiet${extra}`));
    cells[0].append(figure.unknown ? "unknown" : "–");
    return cells;
  }
  return [
    cell(`share${extra}`, meter(figure), percent(figure, view.report.decimals)),
    cell(`count quiet${extra}`, grouped(hit)),
    cell(`count quiet${extra}`, grouped(total)),
    cell(`count wide ${hit < total ? "lacking" : "quiet"}${extra}`, grouped(total - hit)),
  ];
}

const pathBelow = (folder, node) => node.path.slice(folder.path.length);

function fileRow(view, metrics, node) {
  const link = element("a", {href: view.linkToNode(node)});
  const name = foldInto(link, pathBelow(view.node, node), NAME_ROOM);
  return tableRow(
    rowHead(node.children ? "name folder" : "name leaf", ...name),
    ...metrics.flatMap(metric => figureCells(view, metric, node.figures[metric])),
  );
}

// "(unknown)" stands in for a path, and is none.
function leavesMatching(folder, filter) {
  const matches = matcher(filter);
  return leavesOf(folder).filter(
    leaf => !leaf.isUnknown && (matches(pathBelow(folder, leaf)) || matches(leaf.path)),
  );
}

export function showFiles(view, rows) {
  const {node: folder, address} = view;
  const order = readOrder(fileSorts(view.metric), address.sort, "missed");
  const isFiltered = address.filter.trim() !== "";
  const nodes = sorted(
    isFiltered ? leavesMatching(folder, address.filter) : folder.children,
    order,
  );
  const metrics = metricsIn(folder.figures);
  const totals = metrics.map(metric => folder.figures[metric].total);

  const table = find("#table");
  Object.assign(table, {className: `files metrics-${metrics.length}`, ariaLabel: "Files"});
  table.style.setProperty("--metrics", metrics.length);
  table.tHead.replaceChildren(...fileHead(view, order, metrics));
  fitCounts(table, totals);
  rows.show(nodes.length, index => fileRow(view, metrics, nodes[index]));
  showFilter(view, "Filter by path");
  if (isFiltered) showStatus(nodes.length, leavesOf(folder).length, view.by);
  else showStatus(nodes.length, nodes.length, "row");
}
