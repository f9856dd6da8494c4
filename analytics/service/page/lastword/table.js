// The Last Word, as the screens of play, reviews and drills need it.

import { opponentOf, ownSeat, playerName, seated, SEATS, shortName } from "../play/duel.js";
import { confirmation, figuresShown, moveInView } from "../play/hints.js";
import { pass, state, tell } from "../state/store.js";
import { h } from "../ui/dom.js";
import { percent, whole } from "../ui/format.js";
import { Form } from "../ui/forms.js";
import { awaited, button, panel } from "../ui/parts.js";
import { adviceOn, bestAt, bestMoves, costOfLast, expected, listOf, named, plain, scored, told } from "./advice.js";
import { isOpen, NAMES, withLetter } from "./cells.js";
import { grid } from "./grid.js";
import { words } from "./words.js";

export { hasMoved, placeOf } from "../play/duel.js";
export { pointsLost as lost } from "../play/verdict.js";
export { lesson } from "./lesson.js";
export { plain, told };

const NO_ERASING = "A letter that has been played stays. Undo takes back a move.";
export const CLAIM = "lastword claim"; // the form for the points that a player found

export const scores = (game) =>
  SEATS.map((seat, n) =>
    h("span.badge", `${shortName(game, seat)} `, h("b", whole(game.scores[n]))),
  );

export const again = (game) => ({
  rules: game.rules,
  dictionary: game.dictionary.name,
  min_zipf: game.min_zipf,
  ...seated(opponentOf(game)),
});

export const summary = (review) => h("p", plain(review.summary));

/** The move to draw while playing: the one that the player is looking at, or else the strongest. */
function moveToShow(game, advice, editing) {
  const { pointed, aimed, cell } = state.passing;
  const known = advice ? [...advice.moves, advice.top_scoring, ...(listOf(game).value?.moves ?? [])] : [];
  const listed = [...known, ...game.plays].find(({ move }) => move === moveInView());
  const inCell = (name) =>
    advice && figuresShown() && NAMES.includes(name) && isOpen(game.grid, name) ? bestAt(game, name) : null;
  if (listed) return listed;
  if (aimed) return { move: aimed, letter: aimed.split("@")[0], cell: aimed.split("@")[1] };
  // The strongest would hide a cell that is being typed in.
  return inCell(pointed) ?? (editing ? null : inCell(cell)) ?? (editing && cell === advice?.strongest.cell ? null : advice?.strongest);
}

/**
 * A typed letter is a move, unless `editing` has the grid's own handlers. With `claiming`, it waits for its points.
 */
export function board(game, { play, shown, hints, editing, claiming }) {
  const latest = game.plays.slice(-2).map(({ cell }) => cell);
  if (!play) return grid(game.grid, { shown: shown && scored(game, shown), latest: shown ? [] : latest });
  const { pending, aimed } = state.passing;
  const advice = hints && !pending ? adviceOn(game).value : null;
  const move = pending ? null : moveToShow(game, advice, editing);
  const put = (cell, character) => {
    const text = `${character.toUpperCase()}@${cell}`;
    if (!/\p{L}/u.test(character)) return;
    if (claiming && isOpen(game.grid, cell)) pass({ aimed: text }, ".actions");
    else play(text);
  };
  const on = editing ?? {
    type: put,
    erase: () => (aimed ? pass({ aimed: null }) : tell(NO_ERASING)),
    enter: () => aimed && (claiming ? document.querySelector("[name=points]").focus() : play(aimed)),
  };
  const figures = advice && figuresShown();
  const line = figures && move.move === advice.strongest.move ? expected(advice.strongest) : [];
  const [, letter, cell] = pending?.match(/^(\p{Lu})@([a-i][1-9])/u) ?? [];
  const made = cell && isOpen(game.grid, cell);
  return [
    grid(made ? withLetter(game.grid, cell, letter) : game.grid, {
      shown: move,
      line,
      scores: figures ? advice.cell_scores : [],
      latest: made ? [cell] : latest,
      on,
    }),
    h("div.actions", claiming && aimed ? claim(aimed, play) : caption(move, line, { play, editing })),
    !editing && letters(game.dictionary.alphabet, put),
  ];
}

function caption(move, line, { play, editing }) {
  if (state.passing.aimed) return confirmation(play);
  if (move) return h("p", told(move), line.length > 0 && ". The small numbers show the moves likely to follow.");
  return h("p", editing ? "Type in any cell, or paste a grid." : "Pick a cell beside a letter, then a letter for it.");
}

function claim(move, play) {
  const form = new Form(CLAIM);
  return form.around(
    ({ points }) => play(points ? `${move} ${points}` : move, CLAIM),
    form.text("Your points, or your words", "points", { placeholder: "blank for the most", size: 16 }),
    h("button.primary", "Play"),
    button("Cancel", () => pass({ aimed: null })),
  );
}

function letters(alphabet, put) {
  const { cell } = state.passing;
  const pick = (letter) => (cell ? put(cell, letter) : tell("Pick an empty cell first, and then its letter."));
  const key = (letter) => button(letter, () => pick(letter), { tabindex: -1 }); // a keyboard has its own
  return h("div.letters", { role: "group", "aria-label": "Letters" }, [...alphabet].map(key));
}

export const moves = (game, { play, hints }) =>
  hints &&
  panel(
    "Hints",
    awaited(adviceOn(game), (advice) => bestMoves(game, advice, play)),
  );

/** What a play scored, beside what its words give if the player claimed something else. */
export const pointsOf = ({ score, possible = score }) => [
  h("b", `+${whole(score)}`),
  possible !== score && h("small", score < possible ? ` of ${whole(possible)}` : ` (its words give ${whole(possible)})`),
];

export function news(game, { hints } = {}) {
  const line = (play) =>
    h("p", `${playerName(game, play.player)}: `, named(play), " ", words(play, game.dictionary), " ", pointsOf(play));
  if (!game.plays.length) return h("p", "Add a letter. Each line through it scores if its letters can be rearranged into a word.");
  if (hints && game.engine === "none") return [line(game.plays.at(-1)), h("p", costOfLast(game))];
  return game.plays.slice(-2).map(line);
}

export function course(game) {
  const seat = ownSeat(game);
  return {
    title: `${game.engine === "none" ? "The first player’s" : "Your"} chance of winning after each move`,
    values: ({ chances }) => chances.slice(1).map((chance, at) => [at, seat === "first" ? chance : 1 - chance]),
    range: [0, 1],
    text: percent,
  };
}
