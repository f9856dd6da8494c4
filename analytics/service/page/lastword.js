// The Last Word: study a grid, or play the engine on it.

import { writeAddress } from "./address.js";
import { call, Refusal, tell } from "./api.js";
import {
  button,
  choice,
  field,
  form,
  h,
  panel,
  previewing,
  redraw,
  row,
  signed,
  table,
  valuesOf,
} from "./dom.js";
import { BLANK, Grid } from "./grid.js";
import { hasMoved, playerName, Session } from "./session.js";

export const [title, tab] = ["The Last Word", "lastword"];

const LISTED = 10;
const OPPONENTS = [
  ["", "None"],
  ["random", "Random"],
  ["greedy:common:zipf5", "Everyday words"],
  ["greedy", "Greedy"],
  ["lookahead", "Lookahead"],
];
const DEPTHS = [
  ["", "Points"],
  ["2", "Search, 2 moves"],
  ["3", "Search, 3 moves"],
  ["4", "Search, 4 moves"],
];

export function mount(root, query) {
  const [heading, side, setup, caption] = [h("div"), h("div.stack"), h("div"), h("p.caption")];
  const session = new Session({
    page: "lastword",
    game: "lastword",
    query,
    draw,
    extras: advise,
    hints: true,
  });
  const grid = new Grid({ type, paste: restart, point, enter });
  let everyMove, pointed; // all the scoring moves, fetched when first wanted; the cell under the pointer
  session.address.depth = query.depth;

  const conditions = ({ rules, dictionary }) => ({ rules, dictionary: dictionary.name });
  const question = (state) => ({ grid: state.grid, ...conditions(state) });

  function advise(state) {
    const depth = session.address.depth || undefined;
    return session.hints && !state.over
      ? call("advise/lastword", { ...question(state), top: LISTED, depth })
      : null;
  }

  function restart(start) {
    const { level, rules, dictionary } = valuesOf(setup.querySelector("form"));
    return session.start({ start, rules, dictionary, level, engine: level ? "second" : "none" });
  }

  /** In a game, a typed letter is a move. Otherwise it changes the grid. */
  const inGame = () => session.begun || (session.state && session.state.engine !== "none");

  function type(cell, letter) {
    if (inGame()) {
      if (letter) return session.play(`${letter}@${cell}`);
      return tell("A game is on this grid. Undo takes back a move, and Edit the grid ends the game.");
    }
    const notation = grid.with(cell, letter);
    if (notation === BLANK) return clear();
    session.extra = null;
    grid.show(notation);
    if (letter) grid.advance(cell);
    restart(notation);
  }

  async function edit() {
    if (await session.start({ ...conditions(session.state), start: session.state.grid, engine: "none" }))
      grid.focus("e5");
  }

  function clear() {
    session.forget();
    writeAddress("lastword", { blank: true }, session.begun);
    Object.assign(session, { state: null, extra: null, review: null });
    draw();
    grid.focus("d4");
  }

  async function bestAt(cell) {
    const { state, extra } = session;
    if (!extra) return null;
    everyMove ??= call("advise/lastword", { ...question(state), top: 0 }).catch((error) => {
      if (!(error instanceof Refusal) && error.name !== "AbortError") throw error;
      everyMove = null;
    });
    const advice = await everyMove;
    return session.extra === extra ? advice?.moves.find((move) => move.cell === cell) : null;
  }

  async function point(cell) {
    pointed = cell;
    const move = cell && (await bestAt(cell));
    if (pointed === cell) preview(move);
  }

  async function enter(cell) {
    const move = await bestAt(cell);
    if (move) session.play(move.move);
  }

  function preview(move) {
    grid.preview(move);
    const help = inGame() ? "Type a letter in a cell to play it." : "Type in any cell, or paste a grid.";
    const heat = session.extra ? " A number is a cell's best score: Enter or a double click plays it." : "";
    redraw(caption, move ? [h("code", move.move), ` scores ${move.score}: `, words(move)] : help + heat);
  }

  function draw() {
    const { state, extra: advice, review } = session;
    everyMove = null;
    grid.show(
      state?.grid ?? BLANK,
      advice?.cell_scores,
      state?.plays.slice(-2).map((play) => play.cell),
    );
    preview(null);
    const prompt = h(
      "h2",
      { tabindex: -1, "data-home": true },
      state?.prompt ?? "Type the nine letters of a start",
    );
    const controls = state && [scores(state), session.controls({ canUndo: hasMoved(state) })];
    redraw(heading, h("div.heading", prompt, controls));
    redraw(
      side,
      state && session.notes.map((note) => h("p.note", note)),
      advice && movesPanel(advice, preview, session),
      review && reviewPanel(review, state),
      state?.plays.length > 0 && playedPanel(state, preview),
      !state?.over && howToPlay(session),
    );
    redraw(setup, settings(session, { restart, clear, edit: inGame() && edit }));
  }

  root.append(heading, h("div.columns.three", h("div", grid.element, caption), side, setup));
  const { grid: start = "FASTENSEA", rules, dictionary } = query;
  if (query.blank) draw();
  else session.open(query, { start, rules, dictionary, engine: "none" });
}

function words({ lines }) {
  const word = ({ word, obscure }) => (obscure ? h("i", { title: "An obscure word" }, `${word}?`) : word);
  return lines.length ? lines.flatMap((line, n) => [n ? " × " : "", word(line)]) : "no word";
}

function scores(state) {
  const total = (seat, n) =>
    h("span.badge", `${playerName(state, seat)} `, h("b", state.scores[n].toLocaleString("en")));
  return h("span.scores", ["first", "second"].map(total));
}

function movesPanel(advice, preview, session) {
  const line = (move) =>
    row(
      {
        class: { best: move.rank === 1, clickable: true },
        onclick: () => session.play(move.move),
        ...previewing(preview, move),
      },
      [
        h("button.plain", { type: "button", "data-home": true }, h("code", move.move)),
        move.score,
        h("span.words", words(move)),
        move.reply ? move.reply.score : "ends",
        signed(advice.depth ? move.value : move.net),
      ],
    );
  const meaning = advice.depth
    ? `Value is what you gain on the opponent within ${advice.depth} moves.`
    : "Net is the score less the opponent's best reply.";
  const counts = [advice.scoring_moves, advice.legal_moves].map((count) => count.toLocaleString("en"));
  return panel(
    "Best moves",
    table(["Move", ">Score", "Words", ">Reply", advice.depth ? ">Value" : ">Net"], advice.moves.map(line)),
    h(
      "p.aside",
      `${counts[0]} of ${counts[1]} legal moves score. ${meaning} An obscure word has a question mark.`,
    ),
  );
}

function playedPanel(state, preview) {
  const line = (play) =>
    row(previewing(preview, play), [
      playerName(state, play.player),
      h("code", play.move),
      h("span.words", words(play)),
      play.score,
    ]);
  return panel(
    "Played, latest first",
    h("div.brief", table(["Player", "Move", "Words", ">Score"], state.plays.map(line).reverse())),
  );
}

function reviewPanel(review, state) {
  const told = (play) => [h("code", play.move), ` ${play.score}`];
  const line = ({ number, player, played, best, loss }) => [
    `${number}. ${playerName(state, player)}`,
    told(played),
    [told(best), " ", h("span.words", words(best))],
    loss,
  ];
  const missed = review.decisions.filter((decision) => decision.loss);
  return panel(
    "Review",
    h("p", review.summary),
    missed.length > 0 && table(["Move", "Played", "Best", ">Loss"], missed.map(line)),
  );
}

function howToPlay(session) {
  const sides = session.state ? ` Still open: ${session.state.open_sides.join(", ")}.` : "";
  return panel(
    "How to play",
    h(
      "p",
      "Add a letter next to another. It scores the product of the lengths of the words that the lines through it ",
      `rearrange into. The game ends when each side holds a letter.${sides}`,
    ),
    session.state && session.typing("I@c5"),
  );
}

function settings(session, { restart, clear, edit }) {
  const { state } = session;
  const opponent = state && state.engine !== "none" ? state.level : "";
  const known = OPPONENTS.some(([level]) => level === opponent);
  const load = async ({ start }) => (await restart(start)) && scrollTo(0, 0);
  const start = field("Nine letters, a phrase or a grid", "start", {
    placeholder: "blank for a random start",
    size: 36,
  });
  start.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!text.trim().includes("\n")) return;
    event.preventDefault(); // a one-line field would run the rows together
    load({ start: text });
  });
  const options = form(
    load,
    choice("Opponent", "level", known ? OPPONENTS : [...OPPONENTS, opponent], opponent),
    choice("Dictionary", "dictionary", ["common", "standard", "large"], state?.dictionary.name ?? "standard"),
    choice(
      "Rules",
      "rules",
      [
        ["henle", "Henle"],
        ["sackson", "Sackson"],
      ],
      state?.rules,
    ),
    choice("Rank by", "depth", DEPTHS, session.address.depth),
    h("span.break"),
    start,
    h("span.break"),
    h("button.primary", { "data-key": "new" }, "Start"),
    edit && button("Edit the grid", edit),
    button("Clear the grid", clear),
    session.opener(),
  );
  options.addEventListener("change", ({ target }) => {
    if (target.name === "depth") session.address.depth = target.value;
    if (!state || target.tagName !== "SELECT") return;
    if (target.name === "depth") session.goOn();
    else restart(state.grid);
  });
  return panel(
    "Grid and opponent",
    options,
    h("p.aside", "Another opponent, dictionary or rules keeps the grid, and starts the scores again."),
  );
}
