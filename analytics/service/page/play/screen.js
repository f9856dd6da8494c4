// The screen of a game in play. What differs between games is in a table, a module that has:
//
//   board(game, {play, shown, hints})   the position; with `play` it can be played on; `shown` is a move to mark
//   moves(game, {play, hints})          the panel of hints, or of moves that the board cannot offer
//   news(game), scores(game)            what the last turn did, and how the players stand
//   told(move, game), plain(text, game) a move, and a text that names moves, in a player's words
//   hasMoved(game), lesson(game)        whether Undo has a move to take back; what `lesson` needs
//   again(game)                         the request for another game like this one
//   placeOf(decision, game), course(game), summary(review, game), lost(cost, game)    for reviews

import { act, redraw, show, state, undo } from "../state/store.js";
import { complaint, place } from "../ui/complaints.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/format.js";
import { Form, select } from "../ui/forms.js";
import { aside, awaited, button, download, fold, note, panelNamed, primary } from "../ui/parts.js";
import { entryOf } from "./catalogue.js";
import { layout } from "./layout.js";
import { lesson } from "./lesson.js";
import { amend, gameInAddress, isStudy, keepGame, noteHints, opener, playMove, redoOf, startGame, takeBack } from "./match.js";
import { reviewPanel } from "./review.js";
import { newGameButton } from "./setup.js";
import { stepView } from "./steps.js";
import { inWords } from "./verdict.js";

const GONE = "This game is not among yours. If you removed it, you can restore it under My games.";

/** `draw(game)` for the game in the address, with `setup(game)`. A record that is refused stays, to be mended. */
export function withGame(name, draw, setup) {
  const found = gameInAddress(name);
  const none = (why) => [h("div.stack", why, h("div.fields", newGameButton(), opener())), setup(null)];
  if (!found) return state.working ? null : none();
  if (found.error) return none(found.status === 404 ? note(GONE) : awaited(found));
  if (found.value && found.value.game !== name) return none(note("This address names a game of another kind."));
  const view = found.value && draw(found.value);
  return view ? [view, setup(found.value)] : null;
}

export const hintsOn = (otherwise = false) => (state.query.hints ? state.query.hints !== "0" : otherwise);

const promptOf = ({ prompt }) => prompt.replace(/^The (first|second) player's move/, (_, seat) => `${capitalised(seat)} to move`);

/**
 * `own` may give the game's own `play`, `prompt`, `hints`, and `board` or `boardOptions`; what is `above` the board,
 * its `actions` and its `panels`; the `notation` of its moves, with an `example` and `help`; and a `refill` for Undo.
 */
export function gameView(table, game, own = {}) {
  if (state.query.at) return stepView(table, game);
  const { play = (move) => playMove(game, move), hints = hintsOn(), prompt = promptOf(game) } = own;
  if (hints) noteHints(game);
  const reviewing = Boolean(state.query.review);
  const toggle = (label, pressed, changes, reveal, more) =>
    button(label, () => show(changes, { reveal: !pressed && reveal }), { "aria-pressed": pressed, ...more });
  const moved = table.hasMoved(game);
  const review = toggle("Review", reviewing, { review: !reviewing }, `${panelNamed("Review")} > h2`, {
    disabled: !moved && !reviewing,
  });
  const thinking = state.passing.pending && game.engine && game.engine !== "none";
  return layout({
    prompt: thinking ? "The engine is thinking…" : prompt,
    refusal: inWords(table, game),
    scores: table.scores(game),
    news: table.news(game, { hints }),
    result: game.over && [review, primary("Play again", () => startGame(game.game, table.again(game)))],
    board: [
      own.above,
      own.board ??
        table.board(game, { play: !game.over && play, hints: hints && !game.over, ...own.boardOptions }),
      own.actions && h("div.actions", own.actions),
    ],
    controls: [
      game.turn && game.turn === game.engine && primary("Let the engine move", () => playMove(game)),
      !game.over && [toggle("Hints", hints, { hints: hints ? "0" : "1" }, ".stage"), review],
      undoButtons(moved && (() => takeBack(game, own.refill)), game),
      newGameButton(),
    ],
    panels: [
      !game.over && h("div.moves", table.moves(game, { play, hints })),
      keeping(game, moved),
      reviewing && reviewPanel(table, game),
      lesson(entryOf(game.game), () => table.lesson(game)),
      own.panels,
      fold("Type a move, or download the game", () => inNotation(game, own.notation), "details.fold.panel"),
    ],
  });
}

/** `takeBack` is given if the `game` has a move to take back, whether or not the page remembers it. */
export function undoButtons(takeBack, game) {
  const again = redoOf(game);
  return [
    button("Undo", takeBack || (() => undo()), { disabled: !takeBack && !state.past.length, "data-repeats": true }),
    button("Redo", again, { disabled: !again, "data-repeats": true }),
  ];
}

/** What sets this game apart in the library: that it is not there, that it is practice, or whose it is. */
function keeping(game, moved) {
  if (!game.name)
    return (
      moved &&
      h(
        "p.note.refused",
        place("keeping"),
        h("span", isStudy() || game.over ? "This game is not among yours." : "Your next move adds this game to yours."),
        button("Add it to my games", () => keepGame(game)),
        complaint("keeping"),
      )
    );
  if (game.practice) return note("This is a practice game, which your progress leaves out.");
  if (game.engine !== "none") return null;
  const seats = [...(game.player ? [] : [["", "Both players"]]), ["first", "The first player"], ["second", "The second player"]];
  const oninput = ({ target }) => act(() => amend(game, { player: target.value }), redraw);
  return h(
    "div.panel",
    place("keeping"),
    select("Which player are you?", seats, game.player, { oninput }, "Reviews, progress and drills keep to your moves."),
    complaint("keeping"),
  );
}

function inNotation(game, { example, help } = {}) {
  const form = new Form(`${game.game} move`);
  return [
    !game.over &&
      form.around(
        ({ move }) => move && playMove(game, move, form.name),
        form.text("Type a move", "move", { placeholder: example, size: 14 }),
        h("button", "Play"),
      ),
    !game.over && aside(help ?? game.instructions),
    h("div", download("Download", game.name ?? `${game.game}.txt`, "text/plain", game.record)),
  ];
}
