// The Last Word's grid: 81 cells to type in, under a heat map. One Tab stop; the arrows move within it.

import { h } from "./dom.js";

const SIZE = 9;
const COLUMNS = [..."abcdefghi"];
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const NAMES = Array.from({ length: SIZE * SIZE }, (_, n) => COLUMNS[n % SIZE] + (Math.floor(n / SIZE) + 1));

export const BLANK = Array(SIZE).fill(".".repeat(SIZE)).join("/");

export class Grid {
  /** `on` has `type(cell, letter)`, with "" to erase, `paste(text)`, `point(cell or null)` and `enter(cell)`. */
  constructor(on) {
    this.on = on;
    this.letters = [...BLANK.replaceAll("/", "")];
    this.inputs = NAMES.map((name, number) => this.input(name, number));
    this.cells = this.inputs.map((input, n) => h("div.cell", { "data-cell": NAMES[n] }, input, h("span")));
    const edge = (text) => h("span.edge", { "aria-hidden": true }, text);
    const rows = COLUMNS.map((_, row) => [edge(row + 1), this.cells.slice(row * SIZE, (row + 1) * SIZE)]);
    this.element = h("div.grid", { role: "group", "aria-label": "Grid" }, edge(""), COLUMNS.map(edge), rows);
  }

  input(name, number) {
    const { on } = this;
    return h("input", {
      "aria-label": name,
      tabindex: name === "d4" ? 0 : -1,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      onmouseenter: () => on.point(name),
      onmouseleave: () => on.point(null),
      onblur: () => on.point(null),
      ondblclick: () => on.enter(name),
      onfocus: ({ target }) => {
        for (const input of this.inputs) input.tabIndex = input === target ? 0 : -1;
        on.point(name);
      },
      onkeydown: (event) => this.press(event, number),
      oninput: ({ target, data }) => {
        const letter = (data ?? target.value)
          .normalize("NFD")
          .toUpperCase()
          .match(/[A-Z](?=[^A-Z]*$)/)?.[0];
        const erased = !target.value || data === " " || data === ".";
        target.value = this.letters[number].replace(".", "");
        if (letter || erased) on.type(name, letter ?? "");
      },
      onpaste: (event) => {
        event.preventDefault();
        const text = event.clipboardData.getData("text");
        if (/^\s*[a-z]\s*$/i.test(text)) on.type(name, text.trim().toUpperCase());
        else on.paste(text);
      },
    });
  }

  press(event, number) {
    if (event.key in STEPS) this.step(NAMES[number], ...STEPS[event.key]);
    else if (event.key === "Enter") this.on.enter(NAMES[number]);
    else if (event.key === "Backspace" || event.key === "Delete") this.on.type(NAMES[number], "");
    else return;
    event.preventDefault();
  }

  step(cell, down, right) {
    const number = NAMES.indexOf(cell);
    const within = (place) => Math.min(Math.max(place, 0), SIZE - 1);
    this.inputs[within(Math.floor(number / SIZE) + down) * SIZE + within((number % SIZE) + right)].focus();
  }

  /** On to the next cell. While a start is typed, that is the next of the middle nine. */
  advance(cell) {
    const wraps = ["f4", "f5"].includes(cell) && this.letters[NAMES.indexOf(cell) + SIZE - 2] === ".";
    this.step(cell, wraps ? 1 : 0, wraps ? -2 : 1);
  }

  focus(cell) {
    this.step(cell, 0, 0);
  }

  /** The notation of the grid with one cell changed. */
  with(cell, letter) {
    return this.letters
      .with(NAMES.indexOf(cell), letter || ".")
      .join("")
      .match(/.{9}/g)
      .join("/");
  }

  /** `scores` is each cell's best, by row and column; `latest` the cells that were played last. */
  show(notation, scores = [], latest = []) {
    this.letters = [...notation.replaceAll("/", "")];
    this.scores = scores.flat();
    const most = Math.max(1, ...this.scores);
    this.cells.forEach((cell, number) => {
      const [letter, score] = [this.letters[number].replace(".", ""), this.scores[number]];
      this.inputs[number].value = letter;
      this.inputs[number].ariaLabel = NAMES[number] + (score ? `, best score ${score}` : "");
      cell.style.setProperty("--heat", (score ?? 0) / most);
      cell.classList.toggle("filled", Boolean(letter));
      cell.classList.toggle("hot", score / most > 0.72);
      cell.classList.toggle("latest", latest.includes(NAMES[number]));
    });
    this.preview(null);
  }

  /** Show a move's letter in its cell, and light up the cells of its words. */
  preview(move) {
    const lit = new Set(move?.lines.flatMap((word) => word.cells));
    this.cells.forEach((cell, number) => {
      const target = move?.cell === NAMES[number];
      cell.classList.toggle("lit", lit.has(NAMES[number]));
      cell.classList.toggle("target", target);
      cell.lastChild.textContent = target ? move.letter : this.scores[number] || "";
    });
  }
}
