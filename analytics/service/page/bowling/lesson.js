// How Bowling Solitaire is played, under the rules of the game in hand.

import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { lane } from "./lane.js";

// The deal of Henle's article.
export const EXAMPLE_DEAL = { pins: [6, 8, 1, 4, 3, 7, 2, 10, 7, 5], tops: [5, 4, 9], sizes: [5, 3, 2] };

export function lesson({ rules }) {
  const barred = [
    !rules.back_row && "the back row (pins 7 to 10)",
    !rules.middle_pin && "pin 5 alone",
  ].filter(Boolean);
  const touching = rules.touch_all ? "every pin that you take" : rules.touch && "one of the pins that you take";
  return {
    aim: "Score as much as you can in ten frames, by knocking down pins with the top cards of three piles.",
    rules: [
      "The deck has 20 cards: two each of A (which is 1) to 10. For each frame it is shuffled. Ten cards are the pins, and the other ten make the piles, so you can tell which cards are face down.",
      "A top card takes one, two or three touching pins whose sum ends in its digit. The card 10 takes a sum of 10 or 20. The next card of that pile is then turned up.",
      barred.length > 0 && `While all ten pins stand, you may not take ${barred.join(", or ")}.`,
      touching && `Once a pin has fallen, ${touching} must touch a gap.`,
      `A ball is as many plays as you like. Ending it discards the top card of every pile. A frame has ${counted(rules.balls, "ball")}.`,
    ],
    scoring: [
      "A pin is a point. All ten with the first ball is a strike (X), which adds the pins of your next two balls. ",
      "All ten with two balls is a spare (/), which adds those of the next ball. ",
      rules.balls > 2 && "All ten with three balls scores 10, with no bonus. ",
      "In the tenth frame a strike earns two extra balls and a spare one. They are played on a fresh rack, and on another if you clear that.",
    ],
    example: h("div.felt.small", lane(EXAMPLE_DEAL, { marked: { pile: 2, pins: [1, 2] } })),
    caption: "The 6 and the 8 touch, and make 14. That ends in 4, so the 4 on pile 2 takes both.",
    keys: "The arrows move over the cards, and Enter picks one. 1, 2 and 3 play the piles, E ends the ball, and Escape puts the cards back.",
  };
}
