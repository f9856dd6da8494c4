// Shows the page that the address names.

import { readAddress } from "./address.js";
import { leavePage, tell } from "./api.js";
import * as boards from "./boards.js";
import * as bowling from "./bowling.js";
import { h } from "./dom.js";
import * as lastword from "./lastword.js";
import * as position from "./position.js";
import * as runs from "./runs.js";

const PAGES = new Map(Object.entries({ bowling, position, lastword, boards, runs }));

function show() {
  const { name, query } = readAddress();
  const page = PAGES.get(name) ?? bowling;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash.split("?")[0] === `#${page.tab}` ? "page" : null;
  }
  document.title = `${page.title} · Sackson analytics`;
  leavePage();
  tell("");
  const root = h("div");
  document.querySelector("main").replaceChildren(h("h1.unseen", page.title), root);
  page.mount(root, query);
}

addEventListener("hashchange", show);
show();
