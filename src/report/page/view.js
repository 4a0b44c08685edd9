// What an address means in this report, and the links that lead on from there. An address may be
// mistyped or come from another report, so whatever is not on offer gives way to the default.
import {hashOf} from "./address.js";
import {isMeasured, metricsIn} from "./figures.js";
import {readListing} from "./listing.js";
import {findNode, functionsOf} from "./tree.js";

const choose = (wanted, offered) => (offered.includes(wanted) ? wanted : offered[0]);

// As for `summary`, a metric that is known throughout comes before one that is not.
function metricsOf({figures}) {
  const present = metricsIn(figures);
  return [...present.filter(metric => isMeasured(figures[metric])), ...present];
}

function listsOf(node, listing, functions) {
  const lists = [];
  if (node.children) lists.push("files");
  if (listing?.measured.length > 0) lists.push("code");
  if (functions.length > 0) lists.push("functions");
  return lists;
}

export class View {
  // What belongs to the place alone is taken over from the view before, if that had the same.
  constructor(report, address, before) {
    this.report = report;
    this.address = address;
    const groupings = report.hasScopes ? [report.firstGrouping, "source", "scope"] : ["source"];
    this.by = choose(address.by, groupings);
    this.root = report.treeBy(this.by);
    const found = findNode(this.root, address.path);
    this.isLost = !found;
    this.node = found ?? this.root;

    const same = before?.node === this.node ? before : undefined;
    this.functions = same?.functions ?? functionsOf(this.node);
    this.listing = same?.listing ?? (this.node.isSource ? readListing(this.node) : undefined);

    this.metric = choose(address.metric, metricsOf(this.node)) ?? "lines";
    this.lists = listsOf(this.node, this.listing, this.functions);
    const hasLines = this.root.figures.lines.total > 0;
    this.list = choose(address.list, hasLines ? this.lists : this.lists.toReversed());
  }

  linkWith(changes) {
    return hashOf({...this.address, ...changes});
  }

  // The metric and the order last from place to place, and so does a search for functions.
  linkToNode(node, changes) {
    const {metric, calls, sort, list, filter} = this.address;
    const by = node.isSource ? "source" : this.by;
    const staysInList = !node.isSource && !this.node.isSource;
    return hashOf({
      metric,
      calls,
      sort,
      by: by === this.report.firstGrouping ? "" : by,
      path: node.parent || node.isSource ? node.path : "",
      list: staysInList ? list : "",
      filter: staysInList && this.list === "functions" ? filter : "",
      ...changes,
    });
  }

  // Without a line to show, it leads to the function's row among those of its source.
  linkToFunction({source, line, name}) {
    const hasCode = line > 0 && source.figures.lines.total > 0;
    return this.linkToNode(source, hasCode ? {line} : {list: "functions", filter: name});
  }
}
