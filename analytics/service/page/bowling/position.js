// Advice on one position of Bowling Solitaire, typed as it lies on the table. The address is the question.

import { entryOf } from "../play/catalogue.js";
import { layout } from "../play/layout.js";
import { answer } from "../state/answers.js";
import { change, state } from "../state/store.js";
import { h } from "../ui/dom.js";
import { Form } from "../ui/forms.js";
import { withLabels } from "../ui/labels.js";
import { aside, awaited, panel } from "../ui/parts.js";
import { lane, tally } from "./lane.js";
import { playInView, rankedPlays } from "./plays.js";
import { houseRules, presetField, withSwitches } from "./rules.js";

export const title = "A bowling position";

const PENDING = [
  ["", "nothing"],
  ["spare", "a spare"],
  ["strike", "a strike"],
  ["double", "two strikes"],
];
const FRAMES = Array.from({ length: 12 }, (_, n) => [String(n + 1), n < 10 ? n + 1 : `extra rack ${n - 9}`]);
const OBJECTIVES = [
  ["", "the best score"],
  ["pins", "the most pins"],
  ["strike", "a strike"],
];
const LABELS = {
  pins: "Pins 1 to 10",
  tops: "Top cards",
  sizes: "Pile sizes",
  gone: "Cards gone",
  after: "Plays since the deal",
  ball: "Ball",
  frame: "Frame",
  pending: "Bonus owed for",
  objective: "Play for",
  target: "Target score",
  score: "Points so far",
};
const HELP =
  "Start from the head pin, with - for a fallen pin or an empty pile. A fresh rack needs only pins and top cards. " +
  "Later, add the pile sizes and the cards gone; or else give the rack as it was dealt, and the plays since: " +
  "2:1,2 (9) means that pile 2 took pins 1 and 2, and turned up a 9.";

export function view() {
  const names = [...Object.keys(LABELS), "rules", ...entryOf("bowling").options.map(({ name }) => name)];
  const asked = Object.fromEntries(Object.entries(state.query).filter(([name]) => names.includes(name)));
  const form = new Form("position", asked);
  const edited = names.some((name) => (form.values[name] ?? "") !== (asked[name] ?? ""));
  const { value, error } = asked.pins ? answer("advise/bowling", withSwitches(asked)) : {};
  if (value) return answered(value, edited, question(form));
  const wait = asked.pins && awaited({ error: error && withLabels(error, LABELS) });
  return h("div.stack", question(form), h("div.answer", wait));
}

function question(form) {
  const text = (name, placeholder, size, required) =>
    form.text(LABELS[name], name, { placeholder, size, required });
  const choice = (name, options) => form.choice(LABELS[name], name, options);
  const ask = (values) =>
    change(values, { keep: Boolean(state.query.pins), spends: form.name, reveal: ".answer, .stage" });
  return panel(
    "Ask about one position",
    aside(HELP),
    form.around(
      ask,
      text("pins", "- - A 4 3 7 2 10 7 5", 22, true),
      text("tops", "5 9 9", 8, true),
      text("sizes", "5 2 2", 7),
      text("gone", "6 8 4", 18),
      text("after", "2:1,2 (9)", 18),
      choice("ball", [["", "1, or as played"], "2", "3"]),
      choice("frame", FRAMES),
      choice("pending", PENDING),
      choice("objective", OBJECTIVES),
      form.text(LABELS.target, "target", { type: "number", min: 1, max: 300, placeholder: "none" }),
      form.values.target && form.text(LABELS.score, "score", { type: "number", min: 0, max: 300, required: true }),
      h("details.fold", h("summary", "Rules"), h("div.fields", presetField(form), houseRules(form))),
      h("button.primary", "Rank the plays"),
    ),
  );
}

function answered(advice, edited, question) {
  return layout({
    prompt: `Frame ${Math.min(advice.frame, 10)}, ball ${advice.position.ball}`,
    news: h("p", edited ? "The fields have changed. Rank the plays again to renew this answer." : "The best play is marked on the cards."),
    board: h("div.felt", lane(advice.position, { marked: playInView(advice) }), tally(advice.position)),
    panels: [panel("Plays", rankedPlays(advice)), question],
  });
}
