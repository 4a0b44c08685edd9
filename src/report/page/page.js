// Puts the page together. The build joins the scripts of this folder into one module, so none of
// them may use another before the document has loaded.

function showTotals({functions, knownSources, total}) {
  const facts = [[functions.length, "function"], [knownSources.length, "source"]]
    .filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  find("#overview").append(facts.join(" in ") || "The report is empty.");

  for (const [metric, title] of Object.entries(METRICS)) {
    const [hit, all] = total[metric] ?? [];
    if (!all) continue;
    find("#totals").append(element("div", {},
      element("dt", {className: "quiet"}, title),
      element("dd", {}, element("strong", {}, percent(hit, all)), meter(hit / all),
        `${grouped(hit)} of ${grouped(all)}, `,
        span("quiet", `${grouped(all - hit)}\xa0missed`))));
  }
}

const LIST_SIZE = 8;

// One pass, since sorting a million rows for the sake of eight would be felt.
function hottestOf(rows) {
  const best = [];
  for (const row of rows) {
    const ranks = best.length < LIST_SIZE ? wasCalled(row) : compareHits(row, best.at(-1)) > 0;
    if (!ranks) continue;
    best.push(row);
    best.sort((a, b) => compareHits(b, a)).splice(LIST_SIZE);
  }
  return best;
}

function showExtremes(rows, hasSources) {
  function fill(list, members, detailOf, otherwise) {
    list.replaceChildren(...members.map(row => element("li", {}, nameElement(row), detailOf(row))));
    if (members.length === 0) list.append(element("li", {className: "quiet"}, otherwise));
  }

  const hottest = hottestOf(rows), missed = rows.filter(row => !wasCalled(row));
  fill(find("#hottest"), hottest,
    row => span("number", grouped(row.hits), meter(row.hits / hottest[0].hits)),
    "No function was called.");
  fill(find("#missed"), missed.slice(0, LIST_SIZE),
    row => hasSources ? span("quiet", placeOf(row).split("/").at(-1)) : "",
    "Every function was called.");
  Object.assign(find("#show-missed"),
    {hidden: missed.length <= LIST_SIZE, textContent: `Show all ${grouped(missed.length)}`});
}

function functionTable({functions, knownSources}) {
  const columns = [
    {title: "Function", cell: nameElement, compare: (a, b) => compare(a.name, b.name)},
    {
      title: "Hits", className: "number", compare: compareHits, descendsFirst: true,
      cell: row => span(wasCalled(row) ? "" : "missed", grouped(row.hits)),
    },
    {
      title: "Source", className: "place", cell: placeOf,
      compare: (a, b) => compare(a.source.name, b.source.name) || a.line - b.line,
    },
  ];
  if (knownSources.length === 0) columns.pop();
  const textsOf = knownSources.length > 0 ? row => [row.name, row.source.name] : row => [row.name];
  return {rows: functions, columns, textsOf};
}

function metricColumn(metric) {
  // What was not measured sorts after 100%, so that the worst come first.
  const shareOf = source => source[metric]?.[1] ? source[metric][0] / source[metric][1] : 2;
  function cell(source) {
    const [hit, total] = source[metric] ?? [];
    return !total ? "" : span("", span("quiet", `${grouped(hit)} / ${grouped(total)} `),
      coloured(span("share", percent(hit, total)), bandOf(hit, total)));
  }
  const byShare = (a, b) => shareOf(a) - shareOf(b);
  return {title: METRICS[metric], className: "number", cell, compare: byShare};
}

function sourceTable({sources, metrics}) {
  const path = {
    title: "Source",
    cell: source => element("code", {}, source.name),
    compare: (a, b) => compare(a.name, b.name),
  };
  return {rows: sources, columns: [path, ...metrics.map(metricColumn)], textsOf: row => [row.name]};
}

// Scopes say more than sources if there are hardly any, or if most functions have none.
function firstGrouping({functions, scopes, knownSources}) {
  const placed = knownSources.reduce((sum, source) => sum + (source.functions?.[1] ?? 0), 0);
  const fewSources = knownSources.length < 3 && scopes.length > knownSources.length;
  return fewSources || placed < functions.length / 2 ? "scope" : "source";
}

function start() {
  const report = readReport(find("#data").textContent);
  const hasFunctions = report.functions.length > 0, hasSources = report.knownSources.length > 0;
  const metric = hasFunctions ? "functions" : report.metrics[0];
  showTotals(report);
  if (!metric) return;

  find("main").hidden = false;
  find("#extremes").hidden = find("#functions").hidden = !hasFunctions;
  find("#sources").hidden = !hasSources && hasFunctions;
  find("#grouping").hidden = !hasSources || !hasFunctions;

  const limitFunctions = createTable(find("#functions"), functionTable(report));
  const limitSources = createTable(find("#sources"), sourceTable(report));
  const showOnMap = createMap(metric, choose);
  const trees = {};
  let grouping, chosen;

  const isChosen = group => !chosen.parent || isWithin(group.leaf, chosen);

  function filterFunctions() {
    const calls = find("#calls :checked").value;
    limitFunctions(row =>
      (calls === "all" || wasCalled(row) === (calls === "called")) && isChosen(row[grouping]));
  }

  function choose(node) {
    chosen = node;
    filterFunctions();
    limitSources(source => grouping !== "source" || isChosen(source));
    showExtremes(report.functions.filter(row => isChosen(row[grouping])), hasSources);
    for (const chip of document.querySelectorAll(".selection")) {
      chip.hidden = !node.parent || (grouping !== "source" && find("#sources").contains(chip));
      chip.textContent = `× ${node.label}`;
      chip.ariaLabel = `Only ${node.label}; show everything`;
      chip.onclick = () => {
        choose(trees[grouping]);
        chip.nextElementSibling.focus();
      };
    }
    showOnMap(node);
  }

  function groupBy(name) {
    grouping = name;
    find(`#grouping [value=${name}]`).checked = true;
    const groups = name === "source" ? report.sources : report.scopes;
    choose(trees[name] ??= buildTree(groups, metric, GROUPINGS[name]));
  }

  find("#grouping").onchange = event => groupBy(event.target.value);
  find("#calls").onchange = filterFunctions;
  find("#show-missed").onclick = () => {
    const missed = find("#calls [value=missed]");
    find("#functions [type=search]").value = "";
    missed.checked = true;
    filterFunctions();
    missed.focus();
    find("#functions").scrollIntoView();
  };
  groupBy(firstGrouping(report));
}

document.addEventListener("DOMContentLoaded", start);
