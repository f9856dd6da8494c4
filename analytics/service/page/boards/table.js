// Any board game, as the screens of play, reviews and drills need it.

import { hasMoved, opponentOf, ownSeat, playerName, seated, seatOf, SEATS, shortName } from "../play/duel.js";
import { confirmation, figuresShown, moveInView } from "../play/hints.js";
import { gameBefore, gameIn, hintFor } from "../play/match.js";
import { state } from "../state/store.js";
import { h } from "../ui/dom.js";
import { capitalised, counted, signed } from "../ui/format.js";
import { awaited, panel, primary } from "../ui/parts.js";
import { guideOf } from "./guides.js";
import { bestOf, hintsFrom, moveButtons, verdictsOf } from "./hints.js";
import { lastChain, picture } from "./picture.js";
import { sharingBend, targetsOn } from "./targets.js";

export { hasMoved, placeOf } from "../play/duel.js";

export const told = ({ move }, game) => guideOf(game).words(move);

export function plain(text, game) {
  const { notation, words } = guideOf(game);
  if (!notation) return text;
  const line = new RegExp(`${notation.source}(?: (?:${notation.source}|pass))*`, "g");
  const said = text.replace(line, (moves) => moves.split(" ").map(words).join(", then "));
  return said.replace(/(^|\. )(the|an?) /g, (_, stop, article) => `${stop}${capitalised(article)} `);
}

export const lost = (cost, game) => guideOf(game).counts && counted(cost, "region");
export const summary = (review, game) => h("p", plain(review.summary, game));
export const again = (game) => ({ ...game.position.options, ...seated(opponentOf(game)) });

/** A game that has ended, with what won it. */
function ending(game) {
  const won = guideOf(game).chain && SEATS.includes(game.winner);
  return picture(game.position, { chain: won ? lastChain(game.position) : [] });
}

export function lesson(game) {
  const guide = guideOf(game);
  const played = guide.example && gameIn(game.game, guide.example).value;
  const keys = [
    "The arrows move over the board, Enter picks, and Escape lets go.",
    guide.counts && " T turns an L to another corner.",
  ];
  return { ...guide, example: played && ending(played), keys };
}

const areasOf = ({ position }, seat) =>
  position.shapes.filter(({ kind, player }) => kind === "area" && SEATS[player] === seat).length;

export function scores(game) {
  const { counts } = guideOf(game);
  return SEATS.map((seat) =>
    h(
      `span.badge.${seat}`,
      shortName(game, seat),
      counts && h("b", ` ${areasOf(game, seat)}`),
    ),
  );
}

export function board(game, { play, shown, hints }) {
  const { position } = game;
  if (!position.frame) return [h("pre.board", game.picture), play && h("div.actions", confirmation(play))];
  if (!play) return game.over ? ending(game) : picture(position, { shown: shown?.move });
  const { from, pending } = state.passing;
  const hint = hints && !pending && hintFor(game).value?.hint;
  const verdicts = verdictsOf(game, (from || figuresShown()) && hint);
  const marks = { shown: moveInView(), best: from ? undefined : bestOf(game, hint), made: pending };
  return [
    picture(position, { ...marks, ...targetsOn(position, { play, words: guideOf(game).words, verdicts }) }),
    h("div.actions", !pending && nextStep(game, play)),
  ];
}

function nextStep(game, play) {
  const { aimed, from } = state.passing;
  const { moves } = game.position;
  const turns = sharingBend(game.position, aimed);
  if (aimed) return [turns.length > 1 && moveButtons(game, turns, play), confirmation(play)];
  if (moves.every(({ shape }) => !shape)) return moves.map(({ move }) => primary(capitalised(move), () => play(move)));
  return h("p", from ? "Now pick the line’s other end, or the same dot to let go." : guideOf(game).step);
}

export function moves(game, { play, hints }) {
  const { frame, moves } = game.position;
  const names = moves.map(({ move }) => move);
  const ranked = ({ hint }) => hintsFrom(game, hint, play);
  return [
    !frame && panel("Moves", moveButtons(game, names, play)),
    hints && panel("Hints", awaited(hintFor(game), ranked, "Looking to the end of the game…")),
  ];
}

export function news(game) {
  const { counts, goal, words, chain } = guideOf(game);
  const latest = game.moves.length - 1;
  const before = counts && hasMoved(game) && gameBefore(game).value;
  const changed = (seat) =>
    `${playerName(game, seat).toLowerCase()} ${areasOf(before, seat)} → ${areasOf(game, seat)}`;
  return h(
    "p",
    !hasMoved(game) && `${goal} `,
    latest >= 0 && `${playerName(game, seatOf(latest))}: ${words(game.moves[latest])}. `,
    before && `${counts}: ${SEATS.map(changed).join(", ")}. `,
    game.over && chain && SEATS.includes(game.winner) && "The outlined chain joins all four sides.",
    game.over && !chain && !counts && goal,
  );
}

export function course(game) {
  const sign = ownSeat(game) === "first" ? 1 : -1;
  const result = (value) => ({ "-1": "loss", 0: "draw", 1: "win" })[value] ?? signed(value);
  return {
    title: `The result with best play after each move, for ${playerName(game, ownSeat(game)).toLowerCase().replace("first", "the first")}`,
    values: ({ decisions }) => decisions.map(({ at, played }) => [at, sign * played.value]),
    range: [-1, 1],
    text: guideOf(game).counts ? (value) => signed(value, Number.isInteger(value) ? 0 : 1) : result,
  };
}
