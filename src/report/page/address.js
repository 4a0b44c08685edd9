// The address holds all that the reader has chosen: #path=src/main.c&line=12. A key that is empty
// has its default. Every link and control only changes the address, and the page follows it.

const KEYS = ["by", "path", "line", "list", "extent", "metric", "calls", "filter", "sort"];

export function parseAddress(hash) {
  const given = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(KEYS.map(key => [key, given.get(key) ?? ""]));
}

export function hashOf(address) {
  const given = new URLSearchParams(
    KEYS.filter(key => address[key]).map(key => [key, address[key]]),
  );
  return `#${String(given).replace(/%2F|%3A/g, decodeURIComponent)}`;
}
