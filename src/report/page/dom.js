// Making and finding elements. Nothing from the report is ever parsed as markup.

export const find = (selector, within = document) => within.querySelector(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const span = (className, ...children) => element("span", {className}, ...children);

export const tableRow = (...cells) => element("tr", {}, ...cells);

export const rowHead = (className, ...children) =>
  element("th", {className, scope: "row"}, ...children);

export const cell = (className, ...children) => element("td", {className}, ...children);

export const headCell = (className, ...children) =>
  element("th", {className, scope: "col"}, ...children);

// Fills a container with links of which one is current. `choices` has a title for each value.
// The ids let the focus find a link again once it has been made anew.
export function showChoices(container, choices, current, linkTo) {
  const links = Object.entries(choices).map(([value, title]) => {
    const id = `${container.id}-${value}`;
    return element("a", {id, href: linkTo(value), ariaCurrent: value === current}, title);
  });
  container.replaceChildren(...links);
}
