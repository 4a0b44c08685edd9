// Puts the page together. Start reading here: an address (address.js) becomes a view of the report
// (view.js), each part of the page shows that view, and whatever the reader does is a new address.
import {find, showChoices} from "./dom.js";
import {showFiles} from "./file_table.js";
import {FileView, missAfter} from "./file_view.js";
import {focusTable, noteFocus, settleFocus} from "./focus.js";
import {showFunctions} from "./function_table.js";
import {showHeading, subjectOf} from "./heading.js";
import {showMap} from "./map.js";
import {listenOnMap} from "./map_keys.js";
import {followHistory} from "./navigation.js";
import {readReport} from "./report.js";
import {Rows} from "./rows.js";
import {View} from "./view.js";

// The elements that each list shows.
const LIST_PARTS = {
  files: ["#table", "#filter"],
  functions: ["#table", "#filter", "#calls"],
  code: ["#file", "#misses", "#extents"],
};

const MOST_TO_SEARCH = 50000; // rows that can be made for the browser's search without a long wait

class Page {
  #report;
  #view;
  #table = new Rows(find("#table"));
  #file = new FileView();
  #amend;

  constructor(report) {
    this.#report = report;
    this.#amend = followHistory((address, scrollTop) => this.#show(address, scrollTop));
    this.#listen();
  }

  get #rows() {
    return this.#view.list === "code" ? this.#file.lines : this.#table;
  }

  #show(address, scrollTop) {
    const before = this.#view;
    const focus = noteFocus();
    const view = new View(this.#report, address, before);
    this.#view = view;
    showHeading(view, before);
    showMap(view);
    this.#showList(view);
    settleFocus(view, before, focus, scrollTop);
  }

  #showList(view) {
    find("#details").hidden = !view.list;
    if (!view.list) return;
    const titles = {
      files: view.by === "scope" ? "Scopes" : "Files",
      code: "Code",
      functions: "Functions",
    };
    showChoices(
      find("#lists"),
      Object.fromEntries(view.lists.map(list => [list, titles[list]])),
      view.list,
      list => view.linkWith({list, filter: "", line: ""}),
    );
    for (const part of Object.values(LIST_PARTS).flat()) {
      find(part).hidden = !LIST_PARTS[view.list].includes(part);
    }
    if (view.list === "code") this.#file.show(view);
    else if (view.list === "files") showFiles(view, this.#table);
    else showFunctions(view, this.#table);
  }

  #goToMiss(step) {
    const line = this.#view.list === "code" && missAfter(this.#view, step);
    if (line) this.#amend(this.#view.linkWith({line}));
  }

  #filterBy(filter) {
    this.#amend(this.#view.linkWith({filter}));
  }

  #escape({target}) {
    if (target.id === "filter" && target.value) this.#filterBy("");
    else find("#trail a:last-of-type")?.click();
  }

  #pressKey(event) {
    const {key, target, ctrlKey, metaKey, altKey} = event;
    if ((ctrlKey || metaKey) && key === "f" && this.#rows.count <= MOST_TO_SEARCH) {
      this.#rows.makeAll();
    }
    const action = {
      Escape: () => this.#escape(event),
      n: () => this.#goToMiss(1),
      p: () => this.#goToMiss(-1),
      "/": () => find("#filter").focus(),
    }[key];
    const isTyping = event.isComposing || (target.id === "filter" && key !== "Escape");
    if (!action || isTyping || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    action();
  }

  #listen() {
    let width = innerWidth;
    addEventListener("resize", () => {
      if (innerWidth !== width) showMap(this.#view);
      width = innerWidth;
    });
    addEventListener("beforeprint", () => this.#rows.makeAll());
    addEventListener("keydown", event => this.#pressKey(event));
    addEventListener("click", ({target, defaultPrevented}) => {
      if (defaultPrevented && target.closest(".to-table")) focusTable();
    });
    find("#filter").oninput = ({target}) => this.#filterBy(target.value);
    find("#next").onclick = () => this.#goToMiss(1);
    find("#previous").onclick = () => this.#goToMiss(-1);
    listenOnMap(find("#tiles"));
  }
}

function start() {
  const report = readReport(find("#overview").textContent);
  find("#waiting").remove();
  document.title = find("#subject").textContent = subjectOf(report);
  if (report.isEmpty) {
    find("#facts").textContent = report.isChange
      ? "The change touches no measured line."
      : "The report is empty.";
  } else {
    find("main").hidden = false;
    new Page(report);
  }
}

document.addEventListener("DOMContentLoaded", start);
