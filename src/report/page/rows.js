// The body of a table of any length. The scroll bar spans all rows, but those of a long table are
// made only as they come near, a chunk at a time.
import {element} from "./dom.js";

const MOST_AT_ONCE = 1000;
const SMALLEST_CHUNK = 50;
const MOST_CHUNKS = 1000;
const TALLEST_TABLE = 8e6; // in pixels; browsers cut an element off at about twice that

export class Rows {
  #table;
  #observer;
  #unmade = new Map(); // the index of the first row, for each chunk that is still empty
  #chunkSize;
  #rowAt;
  count = 0;

  // `scroller` is the element in which the table scrolls, if that is not the window.
  constructor(table, scroller = null) {
    this.#table = table;
    this.#observer = new IntersectionObserver(
      entries => {
        for (const {target, isIntersecting} of entries) if (isIntersecting) this.#make(target);
      },
      {root: scroller, rootMargin: "100% 0px"},
    );
  }

  // `rowAt` makes the row with an index.
  show(count, rowAt) {
    this.#observer.disconnect();
    this.count = count;
    this.#rowAt = rowAt;
    this.#chunkSize = Math.max(SMALLEST_CHUNK, Math.ceil(count / MOST_CHUNKS));
    const chunks = Array.from({length: Math.ceil(count / this.#chunkSize)}, () => element("tbody"));
    this.#unmade = new Map(chunks.map((chunk, index) => [chunk, index * this.#chunkSize]));
    this.#table.classList.remove("long");
    this.#table.replaceChildren(this.#table.tHead, ...chunks);
    this.#table.ariaRowCount = this.#table.tHead.rows.length + count;
    if (count <= MOST_AT_ONCE) this.makeAll();
    else this.#makeOnApproach(chunks);
  }

  makeAll() {
    for (const chunk of this.#unmade.keys()) this.#make(chunk);
  }

  // Makes its neighbours too, so that the row stays put once it is scrolled to.
  at(index) {
    const chunks = this.#table.tBodies;
    const number = Math.floor(index / this.#chunkSize);
    for (const near of [number - 1, number, number + 1]) this.#make(chunks[near]);
    return chunks[number].rows[index % this.#chunkSize];
  }

  #makeOnApproach(chunks) {
    this.#make(chunks[0]);
    this.#make(chunks.at(-1));
    const height = Math.min(chunks[0].offsetHeight, TALLEST_TABLE / chunks.length);
    this.#table.style.setProperty("--chunk-height", `${height}px`);
    this.#table.classList.add("long");
    for (const chunk of this.#unmade.keys()) this.#observer.observe(chunk);
  }

  #make(chunk) {
    const first = this.#unmade.get(chunk);
    if (!this.#unmade.delete(chunk)) return;
    this.#observer.unobserve(chunk);
    const above = this.#table.tHead.rows.length;
    for (let index = first; index < Math.min(first + this.#chunkSize, this.count); index++) {
      chunk.append(Object.assign(this.#rowAt(index), {ariaRowIndex: above + index + 1}));
    }
  }
}
