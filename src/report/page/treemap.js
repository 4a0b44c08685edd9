// The map: a tile per folder, source or scope, sized by its total and coloured by its coverage.

// Bruls, Huizing and van Wijk's squarified layout: a strip along the shorter side takes nodes,
// largest first, for as long as that makes its tiles squarer.
function squarify(nodes, {left, top, width, height}) {
  const scale = width * height / nodes.reduce((sum, node) => sum + node.total, 0);
  const areas = nodes.map(node => node.total * scale), boxes = [];
  while (boxes.length < nodes.length) {
    const first = boxes.length, side = Math.min(width, height);
    const worstAspect = (sum, last) =>
      Math.max(areas[first] * (side / sum) ** 2, (sum / side) ** 2 / areas[last]);
    let last = first, sum = areas[first];
    while (last + 1 < nodes.length &&
           worstAspect(sum + areas[last + 1], last + 1) <= worstAspect(sum, last)) {
      sum += areas[++last];
    }

    const thickness = sum / side, upright = width >= height;
    let offset = 0;
    for (const area of areas.slice(first, last + 1)) {
      const length = area / thickness;
      boxes.push(upright ? {left, top: top + offset, width: thickness, height: length}
                         : {left: left + offset, top, width: length, height: thickness});
      offset += length;
    }
    if (upright) [left, width] = [left + thickness, width - thickness];
    else [top, height] = [top + thickness, height - thickness];
  }
  return boxes;
}

const HEADING_HEIGHT = 23;
const LEGIBLE_AREA = 2000;

// Bundles say less than the name of their folder, so they wait until the folder is chosen.
const hasRoomFor = (children, {width, height}) =>
  children.length > 0 && !children.some(child => child.isBundle) && width > 120 && height > 60 &&
  width * height > LEGIBLE_AREA * Math.min(children.length, 30);

// A node with room for its children shows them under a heading.
function layOut(parent, bounds) {
  return squarify(parent.children, bounds).flatMap((box, index) => {
    const node = parent.children[index];
    const inner = {...box, top: box.top + HEADING_HEIGHT, height: box.height - HEADING_HEIGHT};
    if (!hasRoomFor(node.children, inner)) return [{node, box}];
    return [{node, box: {...box, height: HEADING_HEIGHT}, heading: true}, ...layOut(node, inner)];
  });
}

function tileElement({node, box, heading}, metric) {
  const share = percent(node.hit, node.total);
  const title =
    `${node.label}: ${share}, ${grouped(node.hit)} of ${grouped(node.total)} ${metric}`;
  const tile = element("button", {
    className: heading ? "tile heading" : "tile", title, ariaLabel: title, tabIndex: -1,
  });
  for (const [side, pixels] of Object.entries(box)) tile.style[side] = `${pixels}px`;
  if (box.width > 44 && box.height > 21) tile.append(element("b", {}, node.label));
  if (box.width > 54 && (box.height > 38 || heading)) tile.append(span("", share));
  return coloured(tile, bandOf(node.hit, node.total));
}

// The map is one stop for the tab key; arrow keys move within it.
function roveFocus(container) {
  container.addEventListener("focusin", ({target}) => {
    for (const tile of container.children) tile.tabIndex = tile === target ? 0 : -1;
  });
  container.addEventListener("keydown", event => {
    const {nextSibling: next, previousSibling: previous} = event.target;
    const moves = {
      ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous,
      Home: container.firstChild, End: container.lastChild,
    };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    moves[event.key]?.focus();
  });
}

// Returns a function that shows a node as the chosen one. `choose` hears what the user picks.
function createMap(metric, choose) {
  const container = find("#tiles"), trail = find("#trail");
  let chosen, opened;

  function draw() {
    const hadFocus = [container, trail].some(part => part.contains(document.activeElement));
    const bounds = {left: 0, top: 0, width: container.clientWidth, height: container.clientHeight};
    const tiles = layOut(opened, bounds).map(place => Object.assign(tileElement(place, metric), {
      ariaCurrent: place.node === chosen,
      onclick: () => choose(place.node === chosen ? opened : place.node),
    }));
    container.replaceChildren(...tiles);
    trail.replaceChildren(...pathTo(chosen).map(node =>
      element("button", {onclick: () => choose(node)}, node.label)));
    trail.lastChild.ariaCurrent = "location";

    const entry = find("[aria-current=true]", container) ?? tiles[0];
    entry.tabIndex = 0;
    if (hadFocus) entry.focus({preventScroll: true});
  }

  find("#map-metric").append(metric);
  find("#legend").append(...BANDS.map(({label}, band) => coloured(element("li", {}, label), band)));
  roveFocus(container);
  addEventListener("resize", draw);
  return node => {
    chosen = node;
    if (node.children.length > 0) opened = node;
    draw();
  };
}
