// Starting a game is one short step. Its settings belong to the next game, and never change the one in hand.

import { show, state } from "../state/store.js";
import { complaint, place } from "../ui/complaints.js";
import { h } from "../ui/dom.js";
import { button, dialog } from "../ui/parts.js";
import { entryOf } from "./catalogue.js";
import { opener } from "./match.js";

const SIDES = [
  ["second", "I move first"],
  ["first", "I move second"],
];
const FRIEND = ["none", "A friend", "Two people take turns at this screen."];

/** The fields for an opponent: one of the engine's `levels` or a friend, and who moves first. */
export const opponentFields = (form, levels) => [
  form.among("Opponent", "level", [...levels, FRIEND]),
  form.values.level !== "none" && form.among("Your side", "engine", SIDES),
];

const close = () => show({ new: null }, { atOnce: true });

export const newGameButton = () => button("New game", () => show({ new: true }, { atOnce: true }));

/**
 * The step, while the address has `new`. `start` is given the values of the `form`, whose fields are the
 * `main` ones and the `rules`, which are folded away. `links` are other ways in.
 */
export function setup(name, { form, start, main, rules, links }) {
  if (!state.query.new) return null;
  return dialog(
    `A new game of ${entryOf(name).title.replace(/^The /, "the ")}`,
    close,
    form.around(
      start,
      main,
      rules && h("details.fold", h("summary", "Rules and options"), h("div.fields", rules)),
      h("button.primary", { autofocus: true }, "Start"),
      button("Cancel", close),
    ),
    h("div.controls", place("other ways"), links, opener(), complaint("other ways")),
  );
}
