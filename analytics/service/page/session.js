// A game in play. The service keeps nothing: each request carries the record, and so does the address.

import { writeAddress } from "./address.js";
import { attempt, call, speak } from "./api.js";
import { button, field, form, h } from "./dom.js";

export class Session {
  /** `draw` is called after each change; `extras(state)` may fetch more to draw, as `this.extra`. */
  constructor({ page, game, query, draw, extras, hints = false }) {
    Object.assign(this, { page, game, draw, extras, state: null, review: null, notes: [] });
    this.hints = query.hints ? query.hints !== "0" : hints;
    this.reviewing = Boolean(query.review);
    this.address = {};
    this.latest = 0;
    this.waiting = false;
  }

  /** The game in the address, or else a new one. A record that is refused stays there, to be mended. */
  async open(query, options) {
    if (!(await this.send(query.record ? { record: query.record } : options)) && !this.state) this.draw();
  }

  /** Another game. Back returns to this one, if a move was made in it. */
  start(options, game = this.game) {
    return this.send(options, game, this.begun);
  }

  get begun() {
    return (this.state?.moves ?? this.state?.racks[0]?.plays)?.length > 0;
  }

  play(move) {
    return this.goOn({ move });
  }

  /** A click that comes while a move is on its way was aimed at the old position. */
  async goOn(turn = {}) {
    return !this.waiting && this.send({ record: this.state.record, ...turn });
  }

  /** Make the answers still on their way count for nothing. */
  forget() {
    this.waiting = false;
    return ++this.latest;
  }

  async send(body, game = this.game, keep = false) {
    const ticket = this.forget();
    this.waiting = true;
    const done = await attempt(async () => {
      let notes;
      const hint = this.hints && !this.extras;
      const state = await call(`play/${game}`, { ...body, hint }, (given) => (notes = given));
      const reviewed = this.reviewing || state.over;
      const [review, extra] = await Promise.all([
        reviewed ? call(`review/${game}`, { record: state.record }) : null,
        this.extras?.(state),
      ]);
      if (ticket !== this.latest) return;
      Object.assign(this, { game, state, review, extra, notes });
      const shown = {
        game: game !== this.page && game,
        hints: this.hints ? "1" : "0",
        review: this.reviewing,
      };
      writeAddress(this.page, { ...this.address, ...shown, record: state.record }, keep);
      this.draw();
      speak(`${state.moves?.slice(-2).join(", ") ?? ""} ${state.prompt}`);
    });
    if (ticket === this.latest) this.waiting = false;
    return done;
  }

  async toggle(what) {
    if (this.waiting) return;
    this[what] = !this[what];
    if (!(await this.goOn())) this[what] = !this[what];
  }

  /** The buttons that every game has. */
  controls({ canUndo }) {
    const { record, game, seed, over } = this.state;
    const file = {
      href: `data:text/plain;charset=utf-8,${encodeURIComponent(record)}`,
      download: `${game}-${Number.isSafeInteger(seed) ? seed : "game"}.txt`,
      "data-key": "save",
    };
    return h(
      "div.controls",
      !over && button("Hints", () => this.toggle("hints"), { "aria-pressed": this.hints }),
      !over && button("Review", () => this.toggle("reviewing"), { "aria-pressed": this.reviewing }),
      button("Undo", () => this.goOn({ undo: true }), { disabled: !canUndo }),
      h("a.button", file, "Save"),
    );
  }

  /** A field for a move in the game's notation. */
  typing(placeholder) {
    const submit = ({ move }) => move && this.play(move);
    return form(
      submit,
      field("Type a move", "move", { placeholder }),
      h("button", { "data-key": "typed" }, "Play"),
    );
  }

  /** A game that was saved here or in the terminal. It may be any of the page's other `games`. */
  opener(games = []) {
    const onchange = async ({ target }) => {
      if (!target.files.length) return;
      const record = await textOf(target.files[0]);
      target.value = "";
      const named = record
        .match(/^\s*game\s*[:=]\W*(\w[\w -]*\w)/im)?.[1]
        .toLowerCase()
        .replace(/[ _]+/g, "-");
      this.start({ record }, games.includes(named) ? named : this.game);
    };
    return h(
      "label.button",
      "Open…",
      h("input.unseen", { type: "file", accept: ".txt,text/plain", onchange }),
    );
  }
}

async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
}

/** From the record, since a seed can be too large for JavaScript's numbers. */
export const seedOf = (state) => state.record.match(/^seed: (\d+)$/m)?.[1];

/** Whether a person has moved in a game for two. */
export const hasMoved = (state) => state.moves.length > (state.engine === "first" ? 1 : 0);

export function playerName(state, seat) {
  if (state.engine === "none") return seat === "first" ? "First player" : "Second player";
  return seat === state.engine ? "Engine" : "You";
}
