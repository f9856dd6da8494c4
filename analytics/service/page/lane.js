// Drawing Bowling Solitaire: the pins, the piles, the score sheet and the ranked plays.

import { counted, h, percent, previewing, row, signed, table } from "./dom.js";

const ROWS = [[7, 8, 9, 10], [4, 5, 6], [2, 3], [1]];
const PILES = [1, 2, 3];

export const cardName = (card) => (card === 1 ? "A" : String(card));

const face = (card) => h("b", cardName(card));

/** With `choose`, the cards are buttons; `chosen` holds the `pins` and the `pile` that are picked. */
export function lane(position, { chosen, choose } = {}) {
  const card = (kind, number, value, picked, label) => {
    const place = { [`data-${kind}`]: number };
    const caption = kind === "pin" && h("small", number);
    if (value === null) return h("span.card.gone", { "aria-hidden": true }, caption);
    if (!choose) return h("span.card", { ...place, role: "img", "aria-label": label }, caption, face(value));
    const action = {
      "data-key": `${kind}-${number}`,
      "aria-pressed": picked,
      onclick: () => choose(kind, number),
    };
    return h("button.card", { ...place, ...action, "aria-label": label }, caption, face(value));
  };
  const pin = (number) => {
    const value = position.pins[number - 1];
    return card("pin", number, value, chosen?.pins.includes(number), `Pin ${number}: ${cardName(value)}`);
  };
  const pile = (number) => {
    const [top, size] = [position.tops[number - 1], position.sizes[number - 1]];
    return h(
      "div.pile",
      { class: { deep: size > 1 } },
      card("pile", number, top, chosen?.pile === number, `Pile ${number}: ${cardName(top)}`),
      h("span", h("b", `Pile ${number}`), size ? counted(size, "card") : "empty"),
    );
  };
  return h(
    "div.lane",
    h(
      "div.rack",
      ROWS.map((pins) => h("div", pins.map(pin))),
    ),
    h("div.piles", PILES.map(pile)),
  );
}

export function tally({ unseen, gone }) {
  const line = (label, cards) =>
    h("div", h("dt", label), h("dd", cards.length ? cards.map((card) => h("span", cardName(card))) : "none"));
  return h("dl.tally", line("Face down", unseen), line("Gone", gone));
}

/** Outline the cards of a play. */
export function markPlay(root, play) {
  for (const card of root.querySelectorAll(".lane .card")) {
    const { pin, pile } = card.dataset;
    card.classList.toggle("marked", Boolean(play) && (play.pins.includes(+pin) || play.pile === +pile));
  }
}

export function scoreSheet({ frames }, current) {
  const box = (_, index) => {
    const { marks = [], total = null } = frames[index] ?? {};
    return h(
      "li",
      { "aria-current": index + 1 === current ? "step" : null },
      h("small", index + 1),
      h("span.marks", marks.join(" ")),
      h("b", [total]),
    );
  };
  return h("ol.sheet", { "aria-label": "Score sheet" }, Array.from({ length: 10 }, box));
}

const MEANINGS = {
  score: "the points still expected in the game",
  pins: "the pins expected from this rack",
  strike: "the chance of a strike",
};

/** The plays of some advice. The best is marked on the cards, or else the one under the pointer. */
export function rankedPlays(root, { moves, objective }, play) {
  const amount = (value) => (objective === "strike" ? percent(value, 1) : value.toFixed(2));
  const loss = (value) =>
    objective === "strike" ? `−${amount(value)}` : value < 0.005 ? "<0.01" : signed(-value, 2);
  const line = (move) =>
    row(
      {
        class: { best: !move.loss, clickable: play },
        onclick: play && (() => play(move.move)),
        ...previewing((shown) => markPlay(root, shown ?? moves[0]), move),
      },
      [
        h("button.plain", { type: "button" }, h("code", move.move), " ", h("span", move.description)),
        amount(move.value),
        move.loss ? loss(move.loss) : "best",
        percent(move.strike),
        percent(move.spare),
      ],
    );
  return [
    table(["Play", ">Value", ">Loss", ">Strike", ">Spare"], moves.map(line)),
    h("p.aside", `A play is pile:pins. Its value is ${MEANINGS[objective]}, with best play after it.`),
  ];
}
