// Bowling Solitaire: a dealt game, or one with the cards on the player's own table.

import { addressOf } from "./address.js";
import { button, choice, field, form, h, panel, redraw, signed, table } from "./dom.js";
import { cardName, lane, markPlay, rankedPlays, scoreSheet, tally } from "./lane.js";
import { seedOf, Session } from "./session.js";

export const [title, tab] = ["Bowling Solitaire", "bowling"];

export const RULES = [
  ["henle", "Henle: 3 balls"],
  ["sackson", "Sackson: 2 balls"],
];
const END = { move: "end", pile: null, pins: [] };

export function mount(root, query) {
  const [view, setup] = [h("div"), h("div")];
  const session = new Session({ page: "bowling", game: "bowling", query, draw: afresh });
  let chosen, turning; // the cards picked so far; and with own cards, a play that waits for those it turns up

  function afresh() {
    [chosen, turning] = [{ pile: null, pins: [] }, null];
    draw();
    if (!setup.contains(document.activeElement)) redraw(setup, newGame(session));
  }

  /** A card is played on the picked pins. Picked first, it waits for pins that no further pin could join. */
  function choose(kind, number) {
    if (turning) return;
    if (kind === "pile" && chosen.pins.length) return play(`${number}:${chosen.pins}`);
    if (kind === "pile") chosen.pile = chosen.pile === number ? null : number;
    else if (chosen.pins.includes(number)) chosen.pins = chosen.pins.filter((pin) => pin !== number);
    else chosen.pins = [...chosen.pins, number].sort((a, b) => a - b);
    const fits = session.state.legal.filter(
      ({ pile, pins }) => pile && pile === chosen.pile && chosen.pins.every((pin) => pins.includes(pin)),
    );
    if (fits.length === 1 && fits[0].pins.length === chosen.pins.length) play(fits[0].move);
    draw();
  }

  function play(move) {
    const { state } = session;
    const legal = state.legal.find((each) => each.move === move);
    const piles =
      legal && state.seed === null && !/^piles:/m.test(state.record) ? turnedBy(legal, state) : [];
    if (!piles.length) return session.play(move);
    [chosen, turning] = [
      { pile: legal.pile, pins: legal.pins },
      { move, piles, cards: [] },
    ];
    draw();
    view.querySelector(".turning button").focus();
  }

  function askTurned() {
    const { move, piles, cards } = turning;
    const left = [...session.state.position.unseen];
    for (const card of cards) left.splice(left.indexOf(card), 1);
    const pick = (card) => {
      if (cards.length + 1 === piles.length) return session.play(`${move} (${[...cards, card].join(" ")})`);
      cards.push(card);
      draw();
      view.querySelector(".turning button").focus();
    };
    const question = `Which card turns up on pile ${piles[cards.length]}?`;
    return h(
      "div.turning",
      { role: "group", "aria-label": question },
      h("p", question),
      [...new Set(left)].map((card) => button(cardName(card), () => pick(card))),
      button("Cancel", afresh),
    );
  }

  function felt({ position, over, sheet }) {
    if (over) return h("div.felt.final", h("span", "Final score"), h("b", sheet.score));
    if (!position) return h("div.felt", askDeal(session));
    const end = button("End the ball", () => play(END.move), { class: { end: true } });
    return h("div.felt", lane(position, { chosen, choose }), turning ? askTurned() : end, tally(position));
  }

  function draw() {
    const { state, review } = session;
    if (!state) return;
    const last = state.racks.findLast((rack) => rack.outcome);
    const fresh = !state.position || !state.racks.at(-1).plays.length;
    const canUndo = state.racks.length > (state.seed === null ? 0 : 1) || !fresh;
    const heading = h(
      "div.heading.frame",
      h("h2", { tabindex: -1, "data-home": true }, state.prompt),
      last && fresh && !state.over && h("span.badge", `Last rack: ${last.outcome}`),
      session.controls({ canUndo }),
    );
    const side = [
      state.hint && panel("Hints", rankedPlays(view, state.hint, play)),
      review && reviewPanel(review),
      !state.over && howToPlay(session),
    ];
    const current = state.over ? null : Math.min(state.frame, 10);
    redraw(
      view,
      scoreSheet(state.sheet, current),
      heading,
      h("div.columns", felt(state), h("div.stack", side)),
    );
    if (!chosen.pile && !chosen.pins.length) markPlay(view, state.hint?.moves[0]);
  }

  root.append(view, setup);
  const cards = query.own_cards ? { own_cards: true } : { seed: query.seed };
  session.open(query, { rules: query.rules, ...cards });
}

/** The piles that turn up a card after a play. The last play of a rack turns none. */
function turnedBy(play, { position, balls }) {
  const last = play.pile
    ? play.pins.length === position.pins.filter(Boolean).length
    : position.ball === balls;
  return last ? [] : (play.pile ? [play.pile] : [1, 2, 3]).filter((pile) => position.sizes[pile - 1] > 1);
}

function askDeal(session) {
  return [
    h(
      "p",
      "Deal ten pins and piles of 5, 3 and 2 cards. Type the pins from the head pin back, each row from the left.",
    ),
    form(
      ({ pins, tops }) => session.play(`${pins} / ${tops}`),
      field("Pins 1 to 10", "pins", { placeholder: "6 8 A 4 3 7 2 10 7 5", required: true, size: 24 }),
      field("Top cards", "tops", { placeholder: "5 4 9", required: true, size: 8 }),
      h("button", "Set up the rack"),
    ),
  ];
}

function howToPlay(session) {
  const { state } = session;
  const seed = seedOf(state);
  return panel(
    "How to play",
    h(
      "p",
      "Click one to three touching pins, then a pile whose top card matches the last digit of their sum. ",
      "The back row is safe while all ten stand",
      state.rules.touch ? ", and after that a group must touch a gap. " : ". ",
      "Ending the ball discards every top card.",
    ),
    state.position && session.typing(seed ? "2:4,5,7 or end" : "2:4,5,7 (9)"),
    seed && h("p.aside", `Dealt by seed ${seed}.`),
  );
}

function reviewPanel(review) {
  const total = (review.score + review.to_come).toFixed(1);
  const terms = [
    ["Expected", review.expected.toFixed(1)],
    ["Luck", signed(review.luck, 1)],
    ["Errors", signed(-review.errors, 1)],
    review.complete ? ["Score", review.score] : ["Outlook", total],
  ];
  const line = (decision) => [
    h(
      "a",
      { href: positionAddress(decision, review.rules) },
      `Frame ${decision.frame}, ball ${decision.ball}`,
    ),
    h("code", { title: decision.played.description }, decision.played.move),
    h("code", { title: decision.best.description }, decision.best.move),
    decision.loss < 0.005 ? "<0.01" : decision.loss.toFixed(2),
  ];
  const mistakes = review.decisions.filter((decision) => decision.loss);
  return panel(
    "Review",
    h(
      "dl.figures",
      terms.map(([name, value]) => h("div", h("dt", name), h("dd", [value]))),
    ),
    h("p", review.summary),
    mistakes.length > 0 && table(["Position", "Played", "Best", ">Loss"], mistakes.map(line)),
  );
}

function positionAddress({ position, frame, pending, ball }, rules) {
  const text = (cards) => cards.map((card) => (card === null ? "-" : cardName(card))).join(" ");
  const cards = { pins: text(position.pins), tops: text(position.tops), gone: text(position.gone) };
  const preset = rules.touch ? "sackson" : "henle";
  const switches = { balls: rules.balls, middle_pin: rules.middle_pin ? "1" : "0" };
  return addressOf("position", {
    ...cards,
    sizes: position.sizes.join(" "),
    ball,
    frame,
    pending,
    rules: preset,
    ...switches,
  });
}

function newGame(session) {
  const { state } = session;
  const start = ({ cards, seed, rules }) =>
    session
      .start(cards === "own" ? { own_cards: true, rules } : { seed, rules })
      .then((done) => done && scrollTo(0, 0));
  return panel(
    "New game",
    form(
      start,
      choice(
        "Cards",
        "cards",
        [
          ["dealt", "Dealt for me"],
          ["own", "My own cards"],
        ],
        state?.seed === null && "own",
      ),
      choice("Rules", "rules", RULES, state?.rules.touch && "sackson"),
      field("Seed", "seed", { placeholder: "any", inputmode: "numeric", size: 10 }),
      h("button.primary", "Start"),
      session.opener(),
    ),
    h(
      "p.aside",
      "In the middle of a game at your own table? ",
      h("a", { href: "#position" }, "Ask about one position"),
      ".",
    ),
  );
}
