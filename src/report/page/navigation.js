// The browser's history. A link is a step of its own; typing, or moving among misses, is none.
import {parseAddress} from "./address.js";

// `show` hears of each address, and of how far its view was scrolled if the reader has been there.
// Returns a function that amends the present step.
export function followHistory(show) {
  const showPresent = () => show(parseAddress(location.hash), history.state?.scrollTop);
  const rememberScroll = () => history.replaceState({scrollTop: scrollY}, "");

  function followLink(event) {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // The second click of a double click would land on whatever the first has put there.
    if (event.detail > 1) return;
    rememberScroll();
    if (link.hash !== location.hash) history.pushState(null, "", link.href);
    show(parseAddress(link.hash));
  }

  history.scrollRestoration = "manual";
  document.addEventListener("click", followLink);
  addEventListener("scrollend", rememberScroll);
  addEventListener("popstate", showPresent);
  showPresent();
  return hash => {
    show(parseAddress(hash));
    history.replaceState(null, "", hash);
  };
}
