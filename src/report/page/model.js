// The report's data, and the trees of folders and scopes that the map shows.

const METRICS = {functions: "Functions", lines: "Lines", branches: "Branches", mcdc: "MC/DC"};

const compare = (a, b) => a < b ? -1 : a > b ? 1 : 0;

// Hits are decimal strings, so the longer is the larger.
const compareHits = (a, b) => a.hits.length - b.hits.length || compare(a.hits, b.hits);

const wasCalled = row => row.hits !== "0";

function readReport(text) {
  const data = JSON.parse(text);
  const sources = data.sources.map(source => ({...source, name: source.source}));
  const scopes = new Map();
  const functions = data.functions.map(([name, hits, sourceIndex, start, length, line]) => {
    const scopeName = name.slice(start, start + length);
    let scope = scopes.get(scopeName);
    if (!scope) scopes.set(scopeName, scope = {name: scopeName, functions: [0, 0]});
    const scopeEnd = length > 0 ? start + length : 0;
    const row = {name, hits, line, scope, scopeEnd, source: sources[sourceIndex]};
    scope.functions[0] += wasCalled(row) ? 1 : 0;
    scope.functions[1] += 1;
    return row;
  });
  return {
    functions,
    sources,
    scopes: [...scopes.values()],
    total: data.total,
    knownSources: sources.filter(source => source.name !== "(unknown)"),
    metrics: Object.keys(METRICS).filter(metric => sources.some(source => source[metric]?.[1])),
  };
}

// Bounds the recursion over a tree, whatever a name holds.
const DEEPEST = 64;

// How a source or a scope finds its place in a tree. Instances of one template share a place.
const GROUPINGS = {
  source: {
    title: "All sources",
    separator: "/",
    split: name => name.split(/(?<!^)\//, DEEPEST),
  },
  scope: {
    title: "All scopes",
    separator: "::",
    split: name => outline(name || "(global)").slice(0, 1000).split(/::(?![^(]*\))/, DEEPEST),
  },
};

const makeNode = label => ({label, hit: 0, total: 0, parent: null, children: []});

function adopt(node, children) {
  for (const child of children) {
    child.parent = node;
    node.hit += child.hit;
    node.total += child.total;
  }
  node.children = children.sort((a, b) => b.total - a.total);
  return node;
}

const MOST_CHILDREN = 100;

// Of too many siblings, the small ones go into alphabetical bundles that open like folders.
function bundled(nodes) {
  if (nodes.length <= MOST_CHILDREN) return nodes;
  const half = MOST_CHILDREN / 2;
  const least = nodes.reduce((sum, node) => sum + node.total, 0) / half;
  const result = nodes.filter(node => node.total >= least);
  const small = nodes.filter(node => node.total < least).sort((a, b) => compare(a.label, b.label));
  const size = Math.ceil(small.length / Math.min(Math.ceil(small.length / half), half / 2));
  for (let start = 0; start < small.length; start += size) {
    const members = small.slice(start, start + size);
    const label = `${members[0].label} to ${members.at(-1).label}`;
    result.push(adopt({...makeNode(label), isBundle: true}, bundled(members)));
  }
  return result;
}

// Returns the root, and gives each group its `leaf`.
function buildTree(groups, metric, {title, separator, split}) {
  // `entries` are the groups whose paths agree on their first `depth` parts.
  function build(label, entries, depth) {
    const branches = new Map(), leaf = makeNode(label);
    for (const entry of entries) {
      const part = entry.path[depth];
      if (part === undefined) {
        entry.group.leaf = leaf;
        leaf.hit += entry.group[metric][0];
        leaf.total += entry.group[metric][1];
      } else {
        if (!branches.has(part)) branches.set(part, []);
        branches.get(part).push(entry);
      }
    }
    if (branches.size === 0) return leaf;

    const children = [...branches].map(([part, members]) => build(part, members, depth + 1));
    if (leaf.total > 0) children.push(Object.assign(leaf, {label: `(directly in ${label})`}));
    if (children.length > 1 || depth === 0) return adopt(makeNode(label), bundled(children));
    return Object.assign(children[0], {label: label + separator + children[0].label});
  }

  const measured = groups.filter(group => group[metric]?.[1]);
  return build(title, measured.map(group => ({group, path: split(group.name)})), 0);
}

function isWithin(node, ancestor) {
  while (node && node !== ancestor) node = node.parent;
  return node === ancestor;
}

const pathTo = node => node ? [...pathTo(node.parent), node] : [];
