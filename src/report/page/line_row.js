// One line of a file as a row: its number, status, count, branches, conditions and code.
import {cell, element, headCell, rowHead, span, tableRow} from "./dom.js";
import {counted, grouped} from "./figures.js";
import {foldInto, folded} from "./text.js";

const LINE_ROOM = 600;
const LABEL_ROOM = 200;
const MOST_OUTCOMES = 200;

const OUTCOME_COLUMNS = {branches: "Branches", conditions: "MC/DC"};

// A file has a column for branches, or for conditions, only if it has any.
export const outcomeColumnsOf = ({measured}) =>
  Object.keys(OUTCOME_COLUMNS).filter(list => measured.some(line => line[list].length > 0));

// The path heads the code, so that it stays in sight when the title has scrolled away.
export const lineHead = (columns, path) =>
  tableRow(
    headCell("number", "Line"),
    headCell("mark", span("unseen", "Status")),
    headCell("count", "Hits"),
    ...columns.map(list => headCell("outcomes", OUTCOME_COLUMNS[list])),
    headCell("text", element("bdi", {dir: "ltr"}, folded(path, LABEL_ROOM))),
  );

function describeOutcome(list, {hits, kind, label}, index) {
  const name = folded(label ?? "", LABEL_ROOM);
  if (list === "conditions") {
    return `Condition ${name} as ${kind}: ${hits > 0 ? "covered" : "not covered"}`;
  }
  const title = `Branch ${name || index + 1}${kind === "exception" ? " (exception)" : ""}`;
  return `${title}: ${hits > 0 ? `taken ${counted(hits, "time")}` : "never taken"}`;
}

function outcomeList(list, outcomes) {
  const item = (text, className = "") => element("li", {className}, text);
  if (outcomes[0].kind === "counted") {
    return element("ul", {}, item("The report says how many branches were taken, but not which."));
  }
  const items = outcomes
    .slice(0, MOST_OUTCOMES)
    .map((outcome, index) =>
      item(describeOutcome(list, outcome, index), outcome.hits > 0 ? "" : "lacking"),
    );
  if (outcomes.length > items.length) {
    items.push(item(`${grouped(outcomes.length - items.length)} more`));
  }
  return element("ul", {}, ...items);
}

// Its button lists the outcomes one by one under the code.
function outcomesCell(list, outcomes, textCell) {
  if (outcomes.length === 0) return cell("outcomes");
  const taken = outcomes.filter(outcome => outcome.hits > 0).length;
  const button = element("button", {
    className: taken < outcomes.length ? "lacking" : "",
    textContent: `${taken}/${outcomes.length}`,
    ariaLabel: `${taken} of ${outcomes.length} ${list} covered`,
    ariaExpanded: false,
  });
  let details;
  button.onclick = () => {
    details ??= outcomeList(list, outcomes);
    if (details.parentNode) details.remove();
    else textCell.append(details);
    button.ariaExpanded = Boolean(details.parentNode);
  };
  return cell("outcomes", button);
}

// What wraps is indented further than the line's start, which the style has to be told.
function codeCell(code) {
  const indent = /^[ \t]*/.exec(code)[0].replace(/ {0,3}\t/g, "    ").length;
  const holder = element("code", {style: `--indent: ${indent}`});
  return cell("text", ...foldInto(holder, code, LINE_ROOM));
}

// The style draws a shape for each status, so that colour is not the only sign.
export function lineRow(listing, columns, number, href) {
  const line = listing.lines.get(number);
  const status = line?.status ?? "";
  const text = codeCell(listing.code[number - 1] ?? "");
  const row = tableRow(
    rowHead("number", element("a", {href, tabIndex: -1}, number)),
    cell("mark", status && span("unseen", status)),
    cell("count", grouped(line?.hits ?? listing.contextHits.get(number) ?? "")),
    ...columns.map(list => outcomesCell(list, line?.[list] ?? [], text)),
    text,
  );
  row.className = listing.changed.has(number) ? `${status} changed` : status;
  return row;
}
