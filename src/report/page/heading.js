// The top of the page: where the reader is, and the totals of that place.
import {hashOf} from "./address.js";
import {element, find, showChoices, span} from "./dom.js";
import {METRICS, counted, grouped, isMeasured, meter, metricsIn, percent} from "./figures.js";
import {foldInto, folded} from "./text.js";
import {leavesOf, nodesDownTo} from "./tree.js";

const STEP_ROOM = 60;
const LARGEST_COUNT = 2n ** 64n - 1n;

export const subjectOf = report => (report.isChange ? "Coverage of the change" : "Coverage report");

function showTrail(view) {
  // The label of a root without a path ends in no separator, so the style adds one.
  const steps = nodesDownTo(view.node.parent).map(node => {
    const className = node.path ? "" : "top";
    return element("a", {className, href: view.linkToNode(node)}, folded(node.label, STEP_ROOM));
  });
  const title = element("h1", {id: "title", tabIndex: -1});
  find("#trail").replaceChildren(...steps, ...foldInto(title, view.node.label, STEP_ROOM));
  const place = view.node.parent ? `${folded(view.node.path, STEP_ROOM)} – ` : "";
  document.title = place + subjectOf(view.report);
}

// The sum of the hits stops at the largest count, as the command's does.
function factsOf({by, node, functions}) {
  const facts = [];
  const all = by === "source" ? leavesOf(node) : [...new Set(functions.map(row => row.source))];
  const sources = all.filter(source => !source.isUnknown).length;
  if (!node.isSource && sources > 0) facts.push(counted(sources, "source"));
  if (functions.length === 0) return facts;

  const {total, unknown} = node.figures.functions;
  const noun = unknown || total > functions.length ? "named function" : "function";
  const homeless = functions.filter(row => row.source.isUnknown).length;
  const hits = functions.reduce((sum, row) => sum + BigInt(row.hits), 0n);
  return [
    ...facts,
    counted(functions.length, noun) + (homeless ? `, ${grouped(homeless)} without a source` : ""),
    `${counted(hits < LARGEST_COUNT ? hits : LARGEST_COUNT, "hit")} in all`,
  ];
}

function totalParts({node, report}, metric) {
  const figure = node.figures[metric];
  const {hit, total} = figure;
  if (isMeasured(figure)) {
    return [
      element("strong", {}, percent(figure, report.decimals)),
      meter(figure),
      span("quiet", `${grouped(hit)} of ${grouped(total)}`),
      span(hit < total ? "lacking" : "quiet", `${grouped(total - hit)} missed`),
    ];
  }
  return [
    element("strong", {className: "quiet"}, "unknown"),
    span("quiet why", "Not every source has it"),
  ];
}

// In a folder, a total is also the link that chooses its metric.
function showTotals(view) {
  const metrics = metricsIn(view.node.figures);
  const offersChoice = view.node.children && metrics.length > 1;
  const items = metrics.map(metric => {
    const card = offersChoice
      ? element("a", {href: view.linkWith({metric}), ariaCurrent: metric === view.metric})
      : element("div");
    Object.assign(card, {id: `total-${metric}`, className: "card"});
    card.append(element("b", {}, METRICS[metric]), ...totalParts(view, metric));
    return element("li", {}, card);
  });
  find("#totals").replaceChildren(...items);
}

function showGroupings({report, by, node}) {
  const container = Object.assign(find("#groupings"), {hidden: !report.hasScopes || node.isSource});
  const linkTo = value => hashOf({by: value === report.firstGrouping ? "" : value});
  showChoices(container, {source: "Sources", scope: "Scopes"}, by, linkTo);
}

export function showHeading(view, before) {
  showTrail(view);
  showTotals(view);
  showGroupings(view);
  if (view.node !== before?.node) find("#facts").textContent = factsOf(view).join(" · ");
  Object.assign(find("#notice"), {
    hidden: !view.isLost,
    textContent: view.isLost ? `This report has no ${folded(view.address.path, STEP_ROOM)}.` : "",
  });
}
