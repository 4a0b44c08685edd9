// The map: a tile for each folder, file or scope, sized by its total and coloured by its coverage.
import {element, find, span} from "./dom.js";
import {BANDS, bandClass, grouped, isMeasured, percent} from "./figures.js";
import {layOutMap} from "./map_layout.js";
import {folded} from "./text.js";

const TILE_ROOM = 32;

// In pixels, as map.css has them.
const TILE_PADDING = 16;
const LABEL_GAP = 6;
const ONE_LINE = 24;
const TWO_LINES = 40;

const METRIC_NOUNS = {mcdc: "MC/DC outcomes"};

const nounOf = metric => METRIC_NOUNS[metric] ?? metric;

function shareOf({metric, report}, {figures}) {
  return isMeasured(figures[metric]) ? percent(figures[metric], report.decimals) : "unknown";
}

function measuresOf(view, container) {
  const pen = element("canvas").getContext("2d");
  const style = getComputedStyle(container);
  pen.font = `600 ${style.fontSize} ${style.fontFamily}`;
  const widths = new Map();
  const widthOf = text => pen.measureText(text).width;
  return {
    weightOf: node => node.figures[view.metric].total,
    fits(node, {width, height}) {
      if (!widths.has(node)) {
        widths.set(node, [folded(node.label, TILE_ROOM), shareOf(view, node)].map(widthOf));
      }
      const [name, share] = widths.get(node);
      const needed = height >= TWO_LINES ? Math.max(name, share) : name + LABEL_GAP + share;
      return height >= ONE_LINE && width >= needed + TILE_PADDING;
    },
  };
}

function placed(made, box) {
  for (const [side, pixels] of Object.entries(box)) made.style[side] = `${pixels}px`;
  return made;
}

// The tile of the gathered ones leads to the table that lists them.
function tileElement(view, {node, box, frame}) {
  const figure = node.figures[view.metric];
  const share = shareOf(view, node);
  const name = folded(node.label, TILE_ROOM);
  const amount = `${grouped(figure.hit)} of ${grouped(figure.total)} ${nounOf(view.metric)}`;
  const title = `${name}: ${share}${figure.unknown ? "" : `, ${amount}`}`;
  const href = node.isGathered
    ? view.linkToNode(node.parent, {list: "files", filter: ""})
    : view.linkToNode(node);
  const tile = element("a", {href, title, ariaLabel: title, tabIndex: -1});
  tile.append(element("b", {}, name), span("", share));
  tile.className = `tile ${frame ? "heading" : bandClass(figure)}`;
  tile.classList.toggle("tall", box.height >= TWO_LINES);
  tile.classList.toggle("gathered", Boolean(node.isGathered));
  tile.classList.toggle("to-table", Boolean(node.isGathered) && node.parent === view.node);
  return placed(tile, box);
}

let lastLayout = {}; // typing in the filter changes the tiles' links, but not their places

function tilesOf(view, container) {
  const {node, metric} = view;
  const {clientWidth: width, clientHeight: height} = container;
  if (node !== lastLayout.node || metric !== lastLayout.metric || width !== lastLayout.width) {
    const tiles = layOutMap(node, {left: 0, top: 0, width, height}, measuresOf(view, container));
    lastLayout = {node, metric, width, tiles};
  }
  return lastLayout.tiles;
}

// A map of fewer than two tiles would say no more than the totals do, and is left out.
export function showMap(view) {
  const section = find("#map");
  const container = find("#tiles");
  section.hidden = !view.node.children;
  container.replaceChildren();
  if (section.hidden) return;
  const tiles = tilesOf(view, container);
  section.hidden = tiles.length < 2;
  if (section.hidden) return;

  container.append(...tiles.map(tile => tileElement(view, tile)));
  container.firstChild.tabIndex = 0;
  const frames = tiles.filter(tile => tile.frame).map(tile => placed(element("div"), tile.frame));
  find("#frames").replaceChildren(...frames);
  find("#map-help").textContent = `Area is the number of ${nounOf(view.metric)}.`;
  find("#legend").replaceChildren(
    ...BANDS.map(({label}, band) => element("li", {className: `band-${band}`}, label)),
  );
}
