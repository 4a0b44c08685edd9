// Users' text on the page: names, paths and code, of any length and with any characters.
import {element, span} from "./dom.js";

// What is invisible or reorders a line could make text look like other text, so it is spelled out.
export const printable = text =>
  text.replace(
    /(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    control => `<U+${control.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );

// By code point, which is the command's order of bytes. The operator < goes by UTF-16 units.
export function compareText(a, b) {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

const LONGEST_CHARACTER = 32; // marks can be piled on a letter without end

// Where the character at an index starts, counting an emoji of several parts as one.
function characterStart(text, index) {
  const start = new Intl.Segmenter().segment(text).containing(index).index;
  return index - start < LONGEST_CHARACTER ? start : index;
}

// Printable, and without its middle if it is longer than `room`.
export function folded(text, room) {
  const whole = printable(text);
  const half = Math.floor(room / 2);
  if (whole.length <= room) return whole;
  const end = characterStart(whole, whole.length - half);
  return `${whole.slice(0, characterStart(whole, half))}…${whole.slice(end)}`;
}

// Puts <…> for template arguments. Rust's leading <Type as Trait> follows no name, and stays.
export function withoutArguments(name) {
  let kept = "";
  let from = 0;
  let depth = 0;
  for (const {0: token, index} of name.matchAll(/\boperator[-<=>]+|->|(?<!^)<|>/g)) {
    if (token === "<" && depth++ === 0) {
      kept += `${name.slice(from, index)}<…`;
    } else if (token === ">" && depth > 0 && --depth === 0) {
      from = index;
    }
  }
  return depth > 0 ? name : kept + name.slice(from);
}

// Puts the text into `holder`. Returns that, and if the text was folded a button that opens it.
export function foldInto(holder, text, room, outline = text) {
  const whole = printable(text);
  if (whole.length <= room) return [Object.assign(holder, {textContent: whole})];

  const short = folded(outline, room);
  const button = element("button", {className: "unfold", onclick: () => show(!isOpen)});
  let isOpen;
  function show(opens) {
    button.ariaExpanded = isOpen = opens;
    button.textContent = opens ? "less" : "more";
    holder.textContent = opens ? whole : short;
  }
  show(false);
  return [holder, button];
}

export const NAME_ROOM = 110;

// The scope is dimmed, so that the eye finds the function.
export function functionName(link, {name, scopeEnd}) {
  if (name.length > NAME_ROOM) return foldInto(link, name, NAME_ROOM, withoutArguments(name));
  link.append(span("quiet", printable(name.slice(0, scopeEnd))), printable(name.slice(scopeEnd)));
  return [link];
}
