// Hold That Line, Cutting Corners and Springerle, against the engine or between two people.

import { button, choice, field, form, h, panel, previewing, redraw, signed, table, tick } from "./dom.js";
import { picture } from "./picture.js";
import { hasMoved, playerName, Session } from "./session.js";

export const [title, tab] = ["Board games", "boards"];

const GAMES = new Map(
  Object.entries({
    "hold-that-line": {
      title: "Hold That Line",
      how: (options) =>
        "Click two dots to draw a straight line. After the first, draw on from either end of the path, without " +
        `meeting it. The last player to draw ${options.normal ? "wins" : "loses"}.`,
      fields: (options) => [
        field("Dots", "size", { value: options.size ?? "4x4", size: 5 }),
        tick("Any slope", "any_slope", options.any_slope),
        tick("Last to draw wins", "normal", options.normal),
      ],
    },
    "cutting-corners": {
      title: "Cutting Corners",
      how: (options) =>
        "Each spot stands for an L that cuts off a corner; point at it to see the L. Move n must make n − 1 " +
        `crossings. After ${options.moves} moves, a region goes to the colour with more of its sides.`,
      fields: (options) => [
        field("Moves", "moves", { value: options.moves ?? 6, size: 3, inputmode: "numeric" }),
        tick("One end on an enemy side is enough", "either_end", options.either_end),
      ],
    },
    springerle: {
      title: "Springerle",
      how: () =>
        "Click a triangle that shares no side with one of your own. Join all four sides of the square to win.",
      fields: (options) => [
        field("Board: rows of b, f and x", "board", { value: options.board ?? "bbb/bbb/bbb", size: 18 }),
        tick("A vertex reaches a side", "vertex_touch", options.vertex_touch),
      ],
    },
  }),
);
const SEATS = [
  ["second", "The engine; I start"],
  ["first", "The engine; it starts"],
  ["none", "Another person"],
];
const VERDICTS = [
  ["loss", "✕", "Losing"],
  ["draw", "=", "Drawing"],
  ["win", "✓", "Winning"],
];

export function mount(root, query) {
  const [switcher, view, setup] = [
    h("div.switcher", { role: "group", "aria-label": "Game" }),
    h("div"),
    h("div"),
  ];
  const game = GAMES.has(query.game) ? query.game : "hold-that-line";
  const session = new Session({ page: "boards", game, query, draw: afresh });
  let from; // the dot that a line is being drawn from

  function afresh() {
    const entry = ([name, { title }]) =>
      button(title, () => name !== session.game && session.start({}, name), {
        "aria-pressed": name === session.game,
      });
    redraw(switcher, [...GAMES].map(entry));
    redraw(setup, newGame(session));
    pick(null);
  }

  function pick(dot) {
    const { state, review } = session;
    if (!state) return;
    from = dot;
    const [verdicts, play] = [verdictsOf(state), (move) => session.play(move)];
    const { element, preview } = picture(state.position, { from, pick, play, verdicts });
    const player = (seat) => h(`span.badge.${seat}`, playerName(state, seat));
    const heading = h(
      "div.heading",
      h("h2", { tabindex: -1, "data-home": true }, state.prompt),
      h("span.scores", player("first"), player("second")),
      session.controls({ canUndo: hasMoved(state) }),
    );
    const side = [
      !state.over && movesPanel(state, verdicts, play, preview),
      review && reviewPanel(review, state),
      panel(
        state.over ? "The game" : "How to play",
        h("p", state.over ? state.position.status : GAMES.get(state.game).how(state.position.options)),
        state.moves.length > 0 && h("p.aside", `Played: ${state.moves.join("  ")}`),
      ),
    ];
    redraw(view, heading, h("div.columns", element, h("div.stack", side)));
  }

  root.append(switcher, view, setup);
  session.open(query, { seed: query.seed, engine: query.engine });
}

/** What each move leads to with best play, from the side of the player to move; the best first. */
function verdictsOf({ hint, game, turn }) {
  const verdict = ({ move, value }) => {
    if (value === null) return [move, { kind: "unsolved", sign: "?", text: "Unsolved" }];
    const own = turn === "first" ? value : -value;
    const [kind, sign, text] = VERDICTS[Math.sign(own) + 1];
    const margin = game === "cutting-corners" && own;
    return [
      move,
      margin ? { kind, sign: signed(own), text: `${text} by ${Math.abs(own)}` } : { kind, sign, text },
    ];
  };
  return new Map(hint?.moves.map(verdict));
}

function movesPanel({ position, hint }, verdicts, play, preview) {
  const chip = (move) => {
    const verdict = verdicts.get(move);
    const attributes = {
      class: { [verdict?.kind ?? "open"]: true },
      title: verdict?.text,
      ...previewing(preview, move),
    };
    return button(move, () => play(move), attributes);
  };
  const chips = (moves) => h("div.chips", moves.map(chip));
  if (!hint) return panel("Moves", chips(position.moves.map(({ move }) => move)));
  const group = (text) => {
    const moves = [...verdicts.keys()].filter((move) => verdicts.get(move).text === text);
    return [h("h3", `${text}: ${moves.length} of ${verdicts.size}`), chips(moves)];
  };
  return panel(
    "Moves",
    [...new Set([...verdicts.values()].map(({ text }) => text))].map(group),
    !hint.complete && h("p.aside", "This board is too large to solve here, so the engine may guess."),
    hint.caveat && h("p.aside", hint.caveat),
  );
}

function reviewPanel(review, state) {
  const line = ({ number, player, played, best, change }) => [
    `${number}. ${playerName(state, player)}`,
    h("code", played.move),
    h("code", best.move),
    change,
  ];
  const mistakes = review.decisions.filter((decision) => decision.loss);
  return panel(
    "Review",
    h("p", review.summary),
    mistakes.length > 0 && table(["Move", "Played", "Best", "Effect"], mistakes.map(line)),
  );
}

function newGame(session) {
  const { state, game } = session;
  return panel(
    "New game",
    form(
      async (options) => (await session.start(options)) && scrollTo(0, 0),
      choice("Opponent", "engine", SEATS, state?.engine),
      GAMES.get(game).fields(state?.position.options ?? {}),
      h("span.break"),
      h("button.primary", { "data-key": "new" }, "Start"),
      session.opener([...GAMES.keys()]),
    ),
  );
}
