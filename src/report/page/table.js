// A table to sort and filter. Only one page of its rows is in the document, however many there are.

const PAGE_SIZE = 30;
const TYPING_PAUSE = 120;

// Every word of the query must occur in one of the row's texts, in any case.
function matcher(query, textsOf) {
  const patterns = (query.match(/\S+/g) ?? [])
    .map(word => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"));
  return row => patterns.every(pattern => textsOf(row).some(text => pattern.test(text)));
}

// A column is {title, className, cell(row), compare(a, b), descendsFirst}.
// Returns a function that limits the table to the rows that pass a test.
function createTable(section, {rows, columns, textsOf}) {
  section.append(find("#table").content.cloneNode(true));
  find("table", section).setAttribute("aria-labelledby", `${section.id}-title`);
  const search = find("[type=search]", section);
  const previous = find(".previous", section), next = find(".next", section);
  let sorted = rows, shown = rows, passes = () => true, start = 0, typing;

  function showPage(from) {
    start = from;
    const page = shown.slice(start, start + PAGE_SIZE), end = start + page.length;
    find("tbody", section).replaceChildren(...page.map(row => element("tr", {},
      ...columns.map(({className = "", cell}) => element("td", {className}, cell(row))))));
    find("[role=status]", section).textContent = page.length === 0
      ? "Nothing matches." : `${grouped(start + 1)}–${grouped(end)} of ${grouped(shown.length)}`;
    // Unlike `disabled`, this leaves the focus on the button when the last page is reached.
    previous.ariaDisabled = start === 0;
    next.ariaDisabled = end === shown.length;
    previous.hidden = next.hidden = shown.length <= PAGE_SIZE;
  }

  function turnPage(step) {
    const from = start + step * PAGE_SIZE;
    if (from < 0 || from >= shown.length) return;
    showPage(from);
    if (section.getBoundingClientRect().top < 0) section.scrollIntoView();
  }

  function refilter() {
    const matches = matcher(search.value, textsOf);
    shown = sorted.filter(row => passes(row) && matches(row));
    showPage(0);
  }

  function sortBy(column, header) {
    const descends = header.ariaSort ? header.ariaSort === "ascending" : column.descendsFirst;
    for (const other of header.parentNode.children) other.ariaSort = null;
    header.ariaSort = descends ? "descending" : "ascending";
    sorted = [...rows].sort(descends ? (a, b) => column.compare(b, a) : column.compare);
    refilter();
  }

  for (const column of columns) {
    const header = element("th", {scope: "col", className: column.className ?? ""},
      element("button", {onclick: () => sortBy(column, header)}, column.title));
    find("thead tr", section).append(header);
  }
  previous.onclick = () => turnPage(-1);
  next.onclick = () => turnPage(1);
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(refilter, TYPING_PAUSE);
  };
  return test => {
    passes = test;
    refilter();
  };
}
