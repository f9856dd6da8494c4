// Advice on one position of Bowling Solitaire, typed as it lies on the table.

import { writeAddress } from "./address.js";
import { attempt, call } from "./api.js";
import { RULES } from "./bowling.js";
import { choice, field, form, h, panel, redraw } from "./dom.js";
import { lane, markPlay, rankedPlays, tally } from "./lane.js";

export const [title, tab] = ["A bowling position", "bowling"];

const PENDING = [
  ["", "nothing"],
  ["spare", "a spare"],
  ["strike", "a strike"],
  ["double", "two strikes"],
];
const FRAMES = Array.from({ length: 12 }, (_, n) => [
  String(n + 1),
  n < 10 ? String(n + 1) : `fill ${n - 9}`,
]);

export function mount(root, query) {
  const view = h("div");

  const ask = (values) =>
    attempt(async () => {
      const middle_pin = values.middle_pin ? values.middle_pin !== "0" : undefined;
      const advice = await call("advise/bowling", { ...values, middle_pin });
      writeAddress("position", values);
      const felt = h("div.felt", lane(advice.position), tally(advice.position));
      redraw(view, h("div.columns", felt, panel("Plays", rankedPlays(view, advice))));
      markPlay(view, advice.moves[0]);
    });

  // A review's link may bring switches, which hold for as long as its rules do.
  const switches = (values) =>
    values.rules === query.rules && { balls: query.balls, middle_pin: query.middle_pin };
  const text = (label, name, placeholder, size, required) =>
    field(label, name, { placeholder, size, required, value: query[name] });
  const question = form(
    (values) => ask({ ...values, ...switches(values) }),
    text("Pins 1 to 10", "pins", "- - A 4 3 7 2 10 7 5", 22, true),
    text("Top cards", "tops", "3 8 6", 8, true),
    text("Pile sizes", "sizes", "4 1 1", 7),
    text("Cards gone", "gone", "6 8 4 5 9 9", 22),
    choice("Ball", "ball", ["1", "2", "3"], query.ball),
    choice("Frame", "frame", FRAMES, query.frame),
    choice("Bonus owed for", "pending", PENDING, query.pending),
    choice("Play for", "objective", ["score", "pins", "strike"], query.objective),
    choice("Rules", "rules", RULES, query.rules),
    h("button.primary", "Rank the plays"),
  );
  const help =
    "Start from the head pin, with - for a fallen pin or an empty pile. A fresh rack needs only pins and tops.";
  root.append(h("div.stack", panel("Ask about one position", h("p", help), question), view));
  if (query.pins) ask(query);
}
