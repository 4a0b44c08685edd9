// A file: its lines, its functions beside them, and the way from miss to miss.
import {element, find, rowHead, showChoices, tableRow} from "./dom.js";
import {counted, grouped} from "./figures.js";
import {hitsCell} from "./function_table.js";
import {lineHead, lineRow, outcomeColumnsOf} from "./line_row.js";
import {Rows} from "./rows.js";
import {fitCounts} from "./table.js";
import {folded, printable, withoutArguments} from "./text.js";

const EXTENTS = {change: "Changes", whole: "Whole file"};
const RANGE_TITLES = {missed: "Missed lines", partial: "Partial lines"};
const OUTLINE_ROOM = 60;

// The numbers of the lines to show. A tool may count a branch past the end of the code.
function shownLines({code, measured, nearChange}, extent) {
  const ofCode = extent === "change" ? nearChange : code.map((_, index) => index + 1);
  return ofCode.concat(measured.map(line => line.number).filter(number => number > code.length));
}

// Without the code, the ranges say at a glance what is missed.
function showRanges({listing}, linkToLine) {
  const container = Object.assign(find("#ranges"), {hidden: listing.code.length > 0});
  container.replaceChildren();
  if (container.hidden) return;
  container.append(element("p", {className: "quiet"}, "The page does not hold this file’s code."));
  for (const [status, title] of Object.entries(RANGE_TITLES)) {
    const list = element("p", {className: status}, element("b", {}, title));
    for (const {first, last} of listing.misses.filter(miss => miss.status === status)) {
      const range = last > first ? `${first}-${last}` : first;
      list.append(" ", element("a", {href: linkToLine(first)}, range));
    }
    if (list.children.length > 1) container.append(list);
  }
}

function outlineRow(row, href) {
  const name = row.name.length > OUTLINE_ROOM ? withoutArguments(row.name) : row.name;
  const link = element("a", {href, title: printable(row.name)}, folded(name, OUTLINE_ROOM));
  return tableRow(rowHead("name", link), hitsCell(row));
}

function describeMisses(misses, line) {
  const index = misses.findIndex(({first, last}) => first <= line && line <= last);
  if (index >= 0) return `Miss ${grouped(index + 1)} of ${grouped(misses.length)}`;
  return misses.length > 0 ? counted(misses.length, "miss", "misses") : "No line is missed.";
}

// The first line of the next miss, or with a step of -1 of the one before. The ends meet.
export function missAfter({listing: {misses}, address}, step) {
  const line = Number(address.line) || 0;
  if (step > 0) return (misses.find(({first}) => first > line) ?? misses[0])?.first;
  return (misses.findLast(({first}) => first < line) ?? misses.at(-1))?.first;
}

export class FileView {
  lines = new Rows(find("#code"));
  #outline = new Rows(find("#outline"), find("#outline"));
  #numbers = [];
  #drawn; // the address of the rows, which a move from line to line leaves as they are

  show(view) {
    const {listing, address} = view;
    const hasExtents = listing.nearChange.length > 0;
    const extent = hasExtents && address.extent !== "whole" ? "change" : "whole";
    const base = view.linkWith({line: ""});
    if (base !== this.#drawn) this.#draw(view, extent);
    this.#drawn = base;

    find("#extents").hidden = !hasExtents;
    showChoices(find("#extents"), EXTENTS, extent, value =>
      view.linkWith({extent: value === "whole" ? value : ""}),
    );
    find("#misses").hidden = listing.misses.length === 0;
    find("#status").textContent = describeMisses(listing.misses, Number(address.line));
    find("#code [aria-current]")?.removeAttribute("aria-current");
    if (Number(address.line) > 0) this.#rowOf(Number(address.line)).ariaCurrent = "location";
  }

  // A line that is not shown stands for the next that is.
  #rowOf(line) {
    const index = this.#numbers.findIndex(number => number >= line);
    return this.lines.at(index >= 0 ? index : this.#numbers.length - 1);
  }

  #draw(view, extent) {
    const linkToLine = line => view.linkWith({line});
    this.#numbers = shownLines(view.listing, extent);
    showRanges(view, linkToLine);
    this.#drawOutline(view, linkToLine);
    this.#drawLines(view, linkToLine);
  }

  #drawOutline({functions}, linkToLine) {
    const placed = functions.filter(row => row.line > 0).sort((a, b) => a.line - b.line);
    find("#file aside").hidden = placed.length === 0;
    this.#outline.show(placed.length, index =>
      outlineRow(placed[index], linkToLine(placed[index].line)),
    );
  }

  #drawLines({listing, node}, linkToLine) {
    const table = find("#code");
    const numbers = this.#numbers;
    const columns = outcomeColumnsOf(listing);
    table.classList.toggle("of-change", listing.changed.size > 0);
    table.classList.toggle("without-code", listing.code.length === 0);
    table.tHead.replaceChildren(lineHead(columns, node.path));
    table.style.setProperty("--line-digits", String(numbers.at(-1)).length);
    fitCounts(table, [...listing.measured.map(line => line.hits), ...listing.contextHits.values()]);
    this.lines.show(numbers.length, index => {
      const number = numbers[index];
      const row = lineRow(listing, columns, number, linkToLine(number));
      if (index > 0 && number > numbers[index - 1] + 1) row.classList.add("after-gap");
      return row;
    });
  }
}
