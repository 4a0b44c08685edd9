// Where the tiles of the map lie. Every tile has room for its name and its figure: those that would
// be too small are gathered into one.
import {grouped, sumFigures} from "./figures.js";

const STRETCHES = [2, 3, 1.4, 4.5, 7]; // how much wider than tall tiles may be, the best first
const SMALLEST_AREA = 2000;
const HEADING_HEIGHT = 24;
const MOST_GATHERED = 0.4; // of a folder that shows its children

// Bruls, Huizing and van Wijk's squarified layout: a strip along the shorter side takes weights,
// in their order, for as long as that makes its tiles squarer.
function squarify(weights, {left, top, width, height}) {
  const scale = (width * height) / weights.reduce((sum, weight) => sum + weight, 0);
  const areas = weights.map(weight => weight * scale);
  const boxes = [];
  while (boxes.length < areas.length) {
    const first = boxes.length;
    const side = Math.min(width, height);
    const worstAspect = (sum, last) =>
      Math.max(
        ...areas
          .slice(first, last + 1)
          .map(area => Math.max(area * (side / sum) ** 2, (sum / side) ** 2 / area)),
      );
    let last = first;
    let sum = areas[first];
    while (
      last + 1 < areas.length &&
      worstAspect(sum + areas[last + 1], last + 1) <= worstAspect(sum, last)
    ) {
      sum += areas[++last];
    }

    const thickness = sum / side;
    const upright = width >= height;
    let offset = 0;
    for (const area of areas.slice(first, last + 1)) {
      const length = area / thickness;
      boxes.push(
        upright
          ? {left, top: top + offset, width: thickness, height: length}
          : {left: left + offset, top, width: length, height: thickness},
      );
      offset += length;
    }
    if (upright) [left, width] = [left + thickness, width - thickness];
    else [top, height] = [top + thickness, height - thickness];
  }
  return boxes;
}

const widened = (box, factor) => ({...box, left: box.left * factor, width: box.width * factor});

// Gives each tile a box, in the way that leaves the fewest without room for their labels.
function placeTiles(tiles, bounds, fits) {
  const attempts = STRETCHES.map(stretch => {
    const placed = squarify(
      tiles.map(tile => tile.weight),
      widened(bounds, 1 / stretch),
    ).map((box, index) => ({...tiles[index], box: widened(box, stretch)}));
    return {placed, misfits: placed.filter(({node, box}) => !fits(node, box))};
  });
  return attempts.sort((a, b) => a.misfits.length - b.misfits.length)[0];
}

const gather = (folder, nodes) =>
  nodes.length === 1
    ? nodes[0]
    : {
        label: `${grouped(nodes.length)} more`,
        parent: folder,
        isGathered: true,
        figures: sumFigures(nodes.map(node => node.figures)),
      };

// The tiles of a folder's children, or none if too little of it could be named. While a label does
// not fit, its tile joins the rest; if that is the rest's own, the rest is drawn larger.
function tileChildren(folder, bounds, {weightOf, fits}, mostGathered) {
  const whole = weightOf(folder);
  const least = (whole * SMALLEST_AREA) / (bounds.width * bounds.height);
  const children = folder.children
    .filter(child => weightOf(child) > 0)
    .sort((a, b) => weightOf(b) - weightOf(a));
  let named = children.filter(child => weightOf(child) >= least);
  const rest = children.filter(child => weightOf(child) < least);
  let restWeight = least;
  while (named.length > 0) {
    const tiles = named.map(node => ({node, weight: weightOf(node)}));
    if (rest.length > 0) {
      const node = gather(folder, rest);
      restWeight = Math.max(restWeight, weightOf(node));
      if (restWeight > whole * mostGathered) break;
      tiles.push({node, weight: restWeight, isRest: true});
    }
    const {placed, misfits} = placeTiles(tiles, bounds, fits);
    const misfit = misfits.at(-1);
    if (!misfit) return placed;
    if (misfit.isRest) {
      restWeight *= 1.2;
    } else {
      named = named.filter(node => node !== misfit.node);
      rest.push(misfit.node);
    }
  }
  return [];
}

// Returns tiles: {node, box, frame}. A folder with room for its children becomes their heading,
// with a `frame` round them all. `measures` has weightOf(node), and fits(node, box) for its label.
export function layOutMap(folder, bounds, measures, mostGathered = 0.95) {
  return tileChildren(folder, bounds, measures, mostGathered).flatMap(({node, box}) => {
    const heading = {...box, height: HEADING_HEIGHT};
    const inner = {...box, top: box.top + HEADING_HEIGHT, height: box.height - HEADING_HEIGHT};
    const opens = node.children && inner.height > HEADING_HEIGHT && measures.fits(node, heading);
    const inside = opens ? layOutMap(node, inner, measures, MOST_GATHERED) : [];
    return inside.length > 1 ? [{node, box: heading, frame: box}, ...inside] : [{node, box}];
  });
}
