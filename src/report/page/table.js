// What the tables of files and of functions share: their order, and how they say what they hold.
// An order is the key of a sort, with a minus before it if it is turned round, as by --reverse.
import {element, find, headCell} from "./dom.js";
import {counted, grouped} from "./figures.js";

// `sorts` has {title, compare, descends} for each key.
export function readOrder(sorts, ...wishes) {
  const keyOf = wish => wish.replace(/^-/, "");
  const wish = wishes.find(text => Object.hasOwn(sorts, keyOf(text)));
  return {sorts, key: keyOf(wish), isReversed: wish.startsWith("-")};
}

export function sorted(rows, {sorts, key, isReversed}) {
  const result = rows.toSorted(sorts[key].compare);
  return isReversed ? result.reverse() : result;
}

// A click sorts by the column, or turns its order round. A column may also choose a metric.
export function sortHead(view, order, key, className, metric) {
  const {title, descends = false} = order.sorts[key];
  const isCurrent = key === order.key && (metric ?? view.metric) === view.metric;
  const sort = isCurrent && !order.isReversed ? `-${key}` : key;
  const href = view.linkWith(metric && metric !== view.metric ? {sort, metric} : {sort});
  const id = metric ? `sort-${metric}-${key}` : `sort-${key}`;
  const head = headCell(className, element("a", {id, href}, title));
  if (isCurrent) head.ariaSort = descends === order.isReversed ? "ascending" : "descending";
  return head;
}

// Columns of counts are as wide as their largest needs.
export function fitCounts(table, counts) {
  const largest = counts.reduce((most, count) => (Number(count) > most ? count : most), 0);
  table.style.setProperty("--digits", grouped(largest).length);
}

export function showStatus(shown, all, noun) {
  find("#status").textContent =
    shown === 0
      ? "Nothing matches."
      : `${shown < all ? `${grouped(shown)} of ` : ""}${counted(all, noun)}`;
}

export function showFilter({address}, label) {
  const input = Object.assign(find("#filter"), {ariaLabel: label, placeholder: `${label} or glob`});
  if (input.value !== address.filter) input.value = address.filter;
}
