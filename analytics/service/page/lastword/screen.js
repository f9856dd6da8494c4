// The Last Word. The address holds either a game's `record`, or a `grid` that is being typed or studied.

import { shortName } from "../play/duel.js";
import { openGame, playMove } from "../play/match.js";
import { gameView, withGame } from "../play/screen.js";
import { call } from "../state/answers.js";
import { state } from "../state/store.js";
import { h } from "../ui/dom.js";
import { Form } from "../ui/forms.js";
import { aside, panel, pointing, row, table as tableOf } from "../ui/parts.js";
import { named } from "./advice.js";
import { FIRST_OPPONENT, newGame } from "./setup.js";
import { studyView } from "./study.js";
import * as table from "./table.js";
import { lookup, words } from "./words.js";

export const title = "The Last Word";

export function open() {
  const { grid, seed, start, rules, dictionary } = state.query;
  const request = async () => ({
    seed,
    start,
    rules,
    dictionary: dictionary ?? (await call("dictionaries")).value.default,
    ...FIRST_OPPONENT,
  });
  if (!grid) openGame("lastword", request);
}

export const view = () => (state.query.grid && !state.query.record ? studyView() : withGame("lastword", inPlay, newGame));

function inPlay(game) {
  const habits = new Form("lastword habits");
  return gameView(table, game, {
    play: (move, spends) => playMove(game, move, spends),
    boardOptions: { claiming: habits.values.claiming },
    notation: {
      example: "I@c5",
      help: "Type a letter, @ and a cell. To claim your own points, add them, as in I@c5 (9).",
    },
    panels: [played(game, habits), lookup(game.dictionary)],
  });
}

function played(game, habits) {
  const line = (play, index) =>
    row(pointing(play.move), [
      index + 1,
      shortName(game, play.player),
      [named(play), h("br"), words(play, game.dictionary)],
      table.pointsOf(play),
    ]);
  const sides = game.open_sides.join(", ");
  return panel(
    "Moves",
    game.plays.length > 0 &&
      h("div.brief", tableOf([">No.", "Player", "Move", ">Points"], game.plays.map(line).reverse())),
    !game.over && [
      aside(`The game ends when each side of the grid holds a letter. Still empty: ${sides}.`),
      habits.tick("Claim my own points", "claiming", "Score only the words that you find, as at a table."),
    ],
  );
}
