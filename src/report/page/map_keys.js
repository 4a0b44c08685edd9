// The map is one stop for the tab key. Within it, the arrow keys follow the picture.

// A direction's near and far edges, and the edges across it.
const DIRECTIONS = {
  ArrowRight: {near: "left", far: "right", across: ["top", "bottom"]},
  ArrowLeft: {near: "right", far: "left", across: ["top", "bottom"]},
  ArrowDown: {near: "top", far: "bottom", across: ["left", "right"]},
  ArrowUp: {near: "bottom", far: "top", across: ["left", "right"]},
};

// Of the tiles that touch this one on that side, the one with which it shares the longest edge.
function neighbourOf(tile, {near, far, across: [start, end]}) {
  const from = tile.getBoundingClientRect();
  let best;
  let longest = 0.5;
  for (const other of tile.parentNode.children) {
    const to = other.getBoundingClientRect();
    const shared = Math.min(from[end], to[end]) - Math.max(from[start], to[start]);
    if (Math.abs(to[near] - from[far]) < 1 && shared > longest) {
      [best, longest] = [other, shared + 0.5];
    }
  }
  return best;
}

export function listenOnMap(container) {
  container.addEventListener("focusin", ({target}) => {
    for (const tile of container.children) tile.tabIndex = tile === target ? 0 : -1;
  });
  container.addEventListener("keydown", event => {
    const {key, target} = event;
    const ends = {Home: container.firstChild, End: container.lastChild};
    if (event.altKey || event.metaKey || !(key in DIRECTIONS || key in ends)) return;
    event.preventDefault();
    const tile = ends[key] ?? neighbourOf(target, DIRECTIONS[key]);
    tile?.focus({preventScroll: true});
    tile?.scrollIntoView({block: "nearest"});
  });
}
