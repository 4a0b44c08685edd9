// Where the reader is put when the view has changed. The focus is never lost, or left out of sight.
import {find} from "./dom.js";
import {nodesDownTo} from "./tree.js";

// To be called before the view changes, since that may remove the element.
export function noteFocus() {
  const focused = document.activeElement;
  return {id: focused.id, wasOnMap: find("#tiles").contains(focused)};
}

function focusInView(target, block = "nearest") {
  target.focus({preventScroll: true});
  target.scrollIntoView({block});
}

// The title, or once that has scrolled away the name of the list, which stays at the top.
function focusNearby() {
  const target =
    find("#title").getBoundingClientRect().top >= 0 ? "#title" : "#lists [aria-current=true]";
  find(target)?.focus({preventScroll: true});
}

// On the way up, the link to where the reader came from.
function linkBack(container, view, before) {
  const hashes = nodesDownTo(before.node).map(node => view.linkToNode(node));
  hashes.push(before.linkWith({}));
  return [...container.querySelectorAll("a:not(thead *, .gathered)")].findLast(link =>
    hashes.includes(link.hash),
  );
}

function enterPlace(view, before, {wasOnMap}, scrollTop) {
  scrollTo(0, scrollTop ?? 0);
  if (!before) return;
  const onMap = wasOnMap && !find("#map").hidden;
  const back = view.node.children && linkBack(find(onMap ? "#tiles" : "#table"), view, before);
  if (back || onMap) focusInView(back || find(".tile"));
  else focusNearby();
}

// A list that has changed is read from its start.
function stayInPlace({id}, scrollTop) {
  if (scrollTop !== undefined) scrollTo(0, scrollTop);
  else if (find("#details").getBoundingClientRect().top < 0) find("#details").scrollIntoView();
  if (id) document.getElementById(id)?.focus({preventScroll: true});
  if (!document.activeElement.checkVisibility() || document.activeElement === document.body) {
    focusNearby();
  }
}

// A line that is in sight already stays where it is.
function goToLine(row, {id}) {
  const {top, bottom} = row.getBoundingClientRect();
  const margin = innerHeight / 6;
  const isOnButton = id === "next" || id === "previous";
  if (!isOnButton) find("a", row).focus({preventScroll: true});
  if (top < margin || bottom > innerHeight - margin) row.scrollIntoView({block: "center"});
}

// `scrollTop` is given when the reader returns to a view through the history.
export function settleFocus(view, before, noted, scrollTop) {
  const line = view.list === "code" && find("#code [aria-current]");
  if (line) goToLine(line, noted);
  else if (view.node !== before?.node) enterPlace(view, before, noted, scrollTop);
  else stayInPlace(noted, scrollTop);
}

export const focusTable = () => focusInView(find("#table tbody a"), "center");
