// The address holds all that a page shows, as in #bowling?record=…&hints=1.

export function readAddress() {
  const [name, ...rest] = location.hash.slice(1).split("?");
  return { name, query: Object.fromEntries(new URLSearchParams(rest.join("?"))) };
}

export function addressOf(page, query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return `#${page}?${new URLSearchParams(given.map(([key, value]) => [key, value === true ? 1 : value]))}`;
}

/** With `keep`, Back returns to the old address. The page's tab gets the new one, to come back to. */
export function writeAddress(page, query, keep = false) {
  history[keep ? "pushState" : "replaceState"](null, "", addressOf(page, query));
  const tab = [...document.querySelectorAll("nav a")].find((link) => link.hash.split("?")[0] === `#${page}`);
  if (tab) tab.href = location.hash;
}
