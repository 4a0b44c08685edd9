// Figures and names as text and as elements. Nothing from the report is ever parsed as markup.

const find = (selector, within = document) => within.querySelector(selector);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const span = (className, ...children) => element("span", {className}, ...children);

// Works on the digits, since a count of hits may be too large for a number to hold exactly.
const grouped = count => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

// 0.0 and 100.0 only when exact.
function percent(hit, total) {
  const tenths = Math.round(1000 * hit / total);
  const least = hit > 0 ? 1 : 0, most = hit < total ? 999 : 1000;
  return `${(Math.min(Math.max(tenths, least), most) / 10).toFixed(1)}%`;
}

const BANDS = [
  {label: "0%", holds: share => share === 0},
  {label: "under 50%", holds: share => share < 0.5},
  {label: "50–75%", holds: share => share < 0.75},
  {label: "75–90%", holds: share => share < 0.9},
  {label: "90% or more", holds: share => share < 1},
  {label: "100%", holds: () => true},
];

const bandOf = (hit, total) => BANDS.findIndex(band => band.holds(hit / total));

function coloured(target, band) {
  target.style.setProperty("--band", `var(--band-${band})`);
  return target;
}

const meter = share => span("meter", element("span", {style: `width: ${100 * share}%`}));

// Puts <…> for template arguments. Rust's leading <Type as Trait> follows no name, and stays.
function outline(name) {
  let kept = "", from = 0, depth = 0;
  for (const {0: token, index} of name.matchAll(/\boperator[-<=>]+|->|(?<!^)<|>/g)) {
    if (token === "<" && depth++ === 0) {
      kept += `${name.slice(from, index)}<…`;
    } else if (token === ">" && depth > 0 && --depth === 0) {
      from = index;
    }
  }
  return depth > 0 ? name : kept + name.slice(from);
}

const LONG_NAME = 140;

// The scope is dimmed so that the eye finds the function. A long name opens to its full text.
function nameElement({name, scopeEnd}) {
  const scope = name.slice(0, scopeEnd), rest = name.slice(scopeEnd);
  const code = (dimmed, plain) => element("code", {}, span("quiet", dimmed), plain);
  if (name.length <= LONG_NAME) return code(scope, rest);

  const start = outline(scope), end = outline(rest), room = LONG_NAME / 2;
  const summary = code(
    start.length > room ? `…${start.slice(-room)}` : start,
    end.length > room ? `${end.slice(0, room)}…` : end);
  return element("details", {}, element("summary", {}, summary), code(scope, rest));
}

const placeOf = ({source, line}) => line ? `${source.name}:${line}` : source.name;
