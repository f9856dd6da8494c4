// The address holds all that a page shows, as in #bowling?record=…&hints=1.

export function readAddress() {
  const [name, ...rest] = location.hash.slice(1).split("?");
  return { name, query: Object.fromEntries(new URLSearchParams(rest.join("?"))) };
}

export function addressOf(page, query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return `#${page}?${new URLSearchParams(given.map(([key, value]) => [key, value === true ? 1 : value]))}`;
}

/** The page's tab gets the address too, so that a game is still there after a look at another. */
export function writeAddress(page, query) {
  history.replaceState(null, "", addressOf(page, query));
  const tab = [...document.querySelectorAll("nav a")].find((link) => link.hash.split("?")[0] === `#${page}`);
  if (tab) tab.href = location.hash;
}
