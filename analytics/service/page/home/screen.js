// The way in: what this is, the games, and what is waiting for the player.

import { guideTo } from "../boards/guides.js";
import { picture } from "../boards/picture.js";
import { lane } from "../bowling/lane.js";
import { EXAMPLE_DEAL } from "../bowling/lesson.js";
import { drillLink, scheduleText } from "../coach/schedule.js";
import { grid } from "../lastword/grid.js";
import { addressOfGame, listing, rulesOf, schedules } from "../library/games.js";
import { movingNotes } from "../library/moving.js";
import { gameRow, resumeLink } from "../library/screen.js";
import { entryOf, games } from "../play/catalogue.js";
import { gameIn } from "../play/match.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/format.js";
import { aside, awaited, panel } from "../ui/parts.js";

export const [title, tab] = ["Play", "home"];

const RESUMABLE = 4; // games that are listed

const GRID = "........./........./........./...FAS.../...TEN.../..ISEA.../........./........./.........";

export const view = () =>
  h(
    "div.stack",
    h(
      "div.welcome",
      h("h2", "Play five games by Sid Sackson, with a coach that shows the best move and why."),
      h("p", "Sackson (1920–2002) was an American inventor of games, known for Acquire and Can’t Stop."),
    ),
    movingNotes(),
    h("div.shelf", games().map(card)),
    h("div.columns.even", toResume(), toDrill()),
  );

function card({ name, title, summary }) {
  return h(
    "a.panel",
    { href: addressOfGame(name, { new: true }), "data-key": name },
    h("div.cover", { inert: true }, cover(name)),
    h("h3", title),
    aside(summary),
  );
}

function cover(name) {
  if (name === "bowling") return h("div.felt.small", lane(EXAMPLE_DEAL));
  if (name === "lastword") return grid(GRID, { latest: ["c6"] });
  const { example } = guideTo(name);
  const game = example && gameIn(name, example).value;
  return game && picture(game.position);
}

function toResume() {
  const body = ({ games }) => {
    const open = games.filter(({ over, moves_made: moves }) => !over && moves > 0);
    if (!open.length) return h("p", "No game is waiting. One that you leave unfinished will be here.");
    return [
      h("ul.games", open.slice(0, RESUMABLE).map((entry) => gameRow(entry, resumeLink(entry)))),
      open.length > RESUMABLE && h("p", h("a", { href: "#games" }, `${open.length - RESUMABLE} more, in My games`)),
    ];
  };
  return panel("Games to resume", awaited(listing(), body, "Opening your games…"));
}

function toDrill() {
  const line = (schedule) =>
    h(
      "li",
      h("div", h("p", h("b", entryOf(schedule.game).title)), aside(capitalised(rulesOf(schedule))), h("p", scheduleText(schedule))),
      h("div.controls", drillLink(schedule)),
    );
  const body = ({ drills }) =>
    drills.length
      ? h("ul.games", drills.toSorted((a, b) => b.due - a.due).map(line))
      : h("p", "Nothing is due. The mistakes in your games come back here as puzzles, until you know them.");
  return panel("Drills", awaited(schedules(), body, "Looking through your games…"));
}
