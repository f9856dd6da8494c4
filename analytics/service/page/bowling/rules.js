// The fields for bowling's rules: a preset, and house rules that override it.

import { entryOf } from "../play/catalogue.js";
import { h } from "../ui/dom.js";
import { labelOf } from "../ui/labels.js";
import { aside } from "../ui/parts.js";

const PRESETS = [
  ["henle", "Three balls", "A frame has three balls, as in Jim Henle’s account of the game."],
  ["sackson", "Two balls", "Sid Sackson’s own, harder game: two balls, and later plays must touch a gap."],
];
const LABELS = {
  balls: "Balls a frame",
  middle_pin: "Pin 5 may fall alone first",
  touch: "A play must touch a gap",
  touch_all: "Each of its pins must touch a gap",
  piles: "Cards in each pile",
  back_row: "The back row may fall first",
};
const USUAL = ["", "as usual"];

const options = () => entryOf("bowling").options;
const label = (name) => LABELS[name] ?? labelOf(name);

export const presetField = (form) => form.among("Game", "rules", PRESETS);

export function houseRules(form) {
  const field = ({ name, type }) => {
    if (name === "balls") return form.choice(label(name), name, [USUAL, "2", "3"]);
    if (type === "bool") return form.choice(label(name), name, [USUAL, ["1", "yes"], ["0", "no"]]);
    return form.text(label(name), name, { placeholder: "5, 3, 2", size: 8 });
  };
  return [
    h("div.fields.house", options().map(field)),
    aside("The first game under new house rules can take a minute to start."),
  ];
}

/** The values of these fields for a game. */
export function rulesIn({ preset, house_rules: changes }) {
  const fieldValue = (value) => String(typeof value === "boolean" ? Number(value) : value);
  return { rules: preset, ...Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, fieldValue(value)])) };
}

/** A form's values as a request has them, with its switches true or false. */
export function withSwitches(values) {
  const switches = options().filter(({ name, type }) => type === "bool" && values[name]);
  return { ...values, ...Object.fromEntries(switches.map(({ name }) => [name, values[name] !== "0"])) };
}
