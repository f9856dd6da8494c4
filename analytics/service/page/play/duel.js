// What the games for two have in common.

import { state } from "../state/store.js";

export const SEATS = ["first", "second"];

export const seatOf = (movesBefore) => SEATS[movesBefore % 2];

/** Whether a person has moved. */
export const hasMoved = (game) => game.moves.length > (game.engine === "first" ? 1 : 0);

export function playerName(game, seat) {
  if (game.engine === "none") return seat === "first" ? "First player" : "Second player";
  return seat === game.engine ? "Engine" : "You";
}

export const shortName = (game, seat) => playerName(game, seat).replace(" player", "");

/** The seat from which a game's course is told: the person's, or the first player's. */
export const ownSeat = (game) => (game.engine === "first" ? "second" : "first");

export const placeOf = ({ at, player }, game) =>
  game.engine === "none" || player === game.engine
    ? `Move ${at + 1}, ${playerName(game, player).toLowerCase()}`
    : `Move ${at + 1}`;

/** The opponent in a game, as the fields of a new one have it: a `level`, or "none" for a friend, and a seat. */
export const opponentOf = (game) =>
  game.engine === "none" ? { level: "none" } : { level: game.level, engine: game.engine };

/** The same as a request has it. */
export const seated = ({ level, engine }) => (level === "none" ? { engine: "none" } : { level, engine });

/** The Last Word: how common a word must be for hints and reviews, if that was chosen in place of the record's. */
export const wordsChosen = ({ game }) =>
  game === "lastword" && state.query.words ? Number(state.query.words) : undefined;
