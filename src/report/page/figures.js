// Counts, and figures: {hit, total, unknown}, spelled as the command spells them.
import {element, span} from "./dom.js";

export const METRICS = {
  lines: "Lines",
  functions: "Functions",
  branches: "Branches",
  mcdc: "MC/DC",
};

// A count that is too large for a number comes as a string, and becomes a BigInt.
export const readCount = count => (typeof count === "string" ? BigInt(count) : count);

export const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

export const grouped = count => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count, noun, plural = `${noun}s`) =>
  `${grouped(count)} ${Number(count) === 1 ? noun : plural}`;

// `figureOf` gives a figure for a metric.
export const makeFigures = figureOf =>
  Object.fromEntries(Object.keys(METRICS).map(metric => [metric, figureOf(metric)]));

// A sum is unknown if any part of it is.
export const sumFigures = parts =>
  makeFigures(metric => ({
    hit: parts.reduce((sum, part) => sum + part[metric].hit, 0),
    total: parts.reduce((sum, part) => sum + part[metric].total, 0),
    unknown: parts.some(part => part[metric].unknown),
  }));

export const metricsIn = figures => Object.keys(METRICS).filter(name => figures[name].total > 0);

export const isMeasured = figure => figure.total > 0 && !figure.unknown;

// It is 0 or 100 only when that is exact.
export function percent({hit, total}, decimals) {
  const full = 100n * 10n ** BigInt(decimals);
  let units = (2n * full * BigInt(hit) + BigInt(total)) / (2n * BigInt(total));
  if (units === 0n && hit > 0) units++;
  if (units === full && hit < total) units--;
  const digits = String(units).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return `${digits.slice(0, point)}${decimals > 0 ? "." : ""}${digits.slice(point)}%`;
}

// Each has a colour in the style, as the class `band-` and its index.
export const BANDS = [
  {label: "0%", holds: share => share === 0},
  {label: "under 50%", holds: share => share < 0.5},
  {label: "50–75%", holds: share => share < 0.75},
  {label: "75–90%", holds: share => share < 0.9},
  {label: "90% or more", holds: share => share < 1},
  {label: "100%", holds: () => true},
];

export const bandClass = figure =>
  isMeasured(figure)
    ? `band-${BANDS.findIndex(band => band.holds(figure.hit / figure.total))}`
    : "";

export const meter = ({hit, total}) =>
  span("meter", element("span", {style: `width: ${(100 * hit) / total}%`}));
