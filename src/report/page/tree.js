// Sources in their folders, or scopes in theirs. A node is {path, label, figures, parent}, and a
// folder has `children` too. A folder's path ends in its separator, so no file has the same.
import {sumFigures} from "./figures.js";

// Bounds the recursion over a tree, whatever a path holds.
const DEEPEST = 64;

// `entries` are the leaves whose paths agree on their first `depth` parts, which make up `path`.
function buildFolder(path, entries, depth) {
  const isHere = ({parts}) => parts.length <= depth + 1;
  const here = entries.filter(isHere).map(entry => entry.leaf);
  const below = Map.groupBy(
    entries.filter(entry => !isHere(entry)),
    ({parts}) => parts[depth],
  );
  const folders = [...below].map(([part, members]) => buildFolder(path + part, members, depth + 1));
  if (folders.length === 1 && here.length === 0) return folders[0]; // a step that offers no choice

  const children = [...folders, ...here];
  const folder = {path, children, figures: sumFigures(children.map(child => child.figures))};
  for (const child of children) {
    Object.assign(child, {parent: folder, label: child.path.slice(path.length)});
  }
  return folder;
}

// Returns the root, which is the deepest folder that holds everything; `top` names it if it has no
// path. `breaks` matches where a path's parts end.
export function buildTree(leaves, breaks, top) {
  const entries = leaves.map(leaf => ({leaf, parts: leaf.path.split(breaks, DEEPEST)}));
  const root = buildFolder("", entries, 0);
  return Object.assign(root, {label: root.path || top});
}

// The node with that path, if there is one. A folder that was skipped leads to the next below it.
export function findNode(node, path) {
  if (!node.children) return node.path === path ? node : undefined;
  if (node.path === path || (node.path.startsWith(path) && /(^|[/:.])$/.test(path))) return node;
  if (!path.startsWith(node.path)) return undefined;
  return (
    node.children.find(child => child.path === path) ??
    node.children.map(child => findNode(child, path)).find(Boolean)
  );
}

export const leavesOf = node => node.children?.flatMap(leavesOf) ?? [node];

export const functionsOf = node => leavesOf(node).flatMap(leaf => leaf.functions);

export const nodesDownTo = node => (node ? [...nodesDownTo(node.parent), node] : []);
