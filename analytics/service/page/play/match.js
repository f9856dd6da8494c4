// What can be done to a game in play. The address names a game of the library as `saved`. One that is not there
// is held whole as its `record`, and joins the library with a person's next move, unless it is only a `study`.

import { forgetLibrary, routeOf } from "../library/games.js";
import { answer, call, Refusal, remember } from "../state/answers.js";
import { act, behind, change, pass, redo, replace, setDraft, show, state, undo } from "../state/store.js";
import { h } from "../ui/dom.js";
import { wordsChosen } from "./duel.js";

const MOVED_ON = "This game has gone on in another tab or a terminal, so nothing was changed. Here it is as it stands.";

/** The game in a record; with `at`, as it stood after so many moves. */
export const gameIn = (name, record, at) => answer(`play/${name}`, { record, at });
export const gameBefore = ({ game, record }) => answer(`play/${game}`, { record, undo: true });
export const hintFor = ({ game, record }) => answer(`play/${game}`, { record, hint: true });

export function gameInAddress(name) {
  const { saved, record } = state.query;
  return saved ? answer(routeOf(saved)) : record && gameIn(name, record);
}

/** The game that a request leads to. Nothing is kept. */
export async function send(name, body) {
  const reply = await call(`play/${name}`, body);
  remember(`play/${name}`, { record: reply.value.record }, reply);
  return reply.value;
}

/** The game that a request to the library leads to. */
async function save(route, body) {
  const reply = await call(route, body);
  remember(routeOf(reply.value.name), undefined, reply);
  return reply.value;
}

/** Change a game of the library, unless it has gone on elsewhere. */
export async function amend({ name, version }, changes) {
  try {
    return await save(routeOf(name), { version, ...changes });
  } catch (error) {
    if (error.status !== 409) throw error;
    forgetLibrary();
    throw new Refusal(MOVED_ON);
  }
}

/** The part of an address that holds a game. */
export const queryOf = ({ game, name, record }) => ({
  game: game !== state.page && game,
  ...(name ? { saved: name } : { record }),
});

/** How the game is being looked at, without the position that a review has stepped to. */
export function viewOf() {
  const { hints, review, rank, words } = state.query;
  return { hints, review, rank, words };
}

const showGame = (game, options) => replace({ ...viewOf(), ...queryOf(game) }, { reveal: ".stage", ...options });

/**
 * On coming to an address that holds no game: start the one that `request` asks for, and put it there.
 * It may be a function that has to ask the service first.
 */
export function openGame(name, request) {
  if (state.query.record || state.query.saved) return;
  const blank = Object.fromEntries(Object.keys(state.query).map((key) => [key, null]));
  act(
    async () => send(name, request.call ? await request() : request),
    (game) => show({ ...blank, ...viewOf(), new: state.query.new, ...queryOf(game) }),
  );
}

/** Another game, which starts with its answers hidden. Back returns to this one. */
export function startGame(name, request, { spends } = {}) {
  const started = (game) =>
    change({ rank: state.query.rank, ...queryOf(game) }, { keep: true, spends, reveal: "header" });
  act(() => send(name, request), started);
}

const seenWithHints = new Set(); // records

/** The next move of this game is marked as hinted, though the hints be turned off again. */
export const noteHints = ({ record }) => seenWithHints.add(record);

export const isStudy = () => Boolean(state.query.study || state.query.grid);

/** The move is `pending` until the answer comes. It may be a function that has to ask the service for it first. */
export function playMove(game, move, spends) {
  if (behind()) return;
  const [study, { record }] = [isStudy(), game];
  const ask = async () => {
    const turn = { move: move?.call ? await move() : move, hinted: seenWithHints.has(record), min_zipf: wordsChosen(game) };
    if (study) return send(game.game, { record, ...turn });
    return game.name ? amend(game, turn) : save(`library/new/${game.game}`, { record, ...turn });
  };
  const played = (next) => {
    if (study) return change({ ...viewOf(), study, ...queryOf(next) }, { spends, reveal: ".stage" });
    setDraft("undone", undefined);
    if (spends) setDraft(spends, undefined);
    showGame(next);
  };
  pass({ pending: move?.call ? null : move });
  act(ask, played, () => pass({ pending: null }));
}

/** Put a game that is held only by the address in the library. */
export const keepGame = ({ game, record }) => act(() => save(`library/new/${game}`, { record }), showGame);

/** A new game, which progress leaves out, from where `at` moves had been made. */
export function playOn(game, at) {
  const ask = () => save(`library/new/${game.game}`, { record: game.record, at });
  act(ask, (next) => change({ ...viewOf(), review: null, ...queryOf(next) }, { keep: true, reveal: ".stage" }));
}

const standingOf = ({ name, version }) => `${name} ${version}`;

/** Take back a move, or in a game that is not kept the last step. `refill` may name a `form` and its `draft`. */
export function takeBack(game, refill) {
  if (behind()) return;
  if (!game.name && state.past.length) return undo();
  if (!game.name)
    return act(
      () => send(game.game, { record: game.record, undo: true }),
      (earlier) => undo({ query: { study: state.query.study, ...queryOf(earlier) }, ...refill }),
    );
  const undone = (earlier) => {
    setDraft("undone", { ...state.drafts.undone, [standingOf(earlier)]: game.record });
    if (refill) setDraft(refill.form, refill.draft);
    showGame(earlier);
  };
  act(() => amend(game, { undo: true }), undone);
}

/** What Redo does, if there is anything to make again. */
export function redoOf(game) {
  if (!game?.name) return state.future.length > 0 && redo;
  const record = state.drafts.undone?.[standingOf(game)];
  return record && (() => behind() || act(() => amend(game, { record }), showGame));
}

export const opener = () => h("a.button", { href: "#games" }, "Open one of my games");
