// A board game's position, drawn from the shapes that the service gives, with its moves to click.

import { previewing, svg } from "./dom.js";

const SEATS = ["first", "second"];

function drawShape({ kind, points, player, text }, classes = {}) {
  const [[x, y]] = points;
  const common = { class: { [SEATS[player] ?? "neutral"]: true, ...classes } };
  if (kind === "dot") return svg("circle.dot", { ...common, cx: x, cy: y, r: 0.075 });
  if (kind !== "label")
    return svg(kind === "line" ? "polyline.line" : "polygon.area", { ...common, points: points.join(" ") });
  return svg(
    "g.label",
    common,
    player !== null && svg("circle", { cx: x, cy: y, r: 0.125 }),
    lettering(text, x, y),
  );
}

// Scaled down from a usual size, since browsers set a font of a fraction of a pixel badly.
const lettering = (text, x, y) => svg("text", { transform: `translate(${x} ${y}) scale(0.01)` }, text);

/** Something to click or to press. `verdict` has a `kind` and a `sign` to show, and a `text` to read out. */
function target(outline, [x, y], { name, act, verdict, more }) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  };
  const label = verdict ? `${name}: ${verdict.text}` : name;
  const attributes = {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "data-key": `at-${name}`,
    onclick: act,
    onkeydown,
  };
  return svg(
    `g.target.${verdict?.kind ?? "open"}`,
    { ...attributes, ...more },
    outline,
    verdict && lettering(verdict.sign, x, y),
  );
}

const disc = ([cx, cy], r) => svg("circle", { cx, cy, r });

/** A line is chosen by its two ends. Until one is picked, a dot has the verdict of its best line. */
function dotTargets(position, { from, pick, play, verdicts, preview }) {
  const lines = position.moves.map(({ move }) => ({ move, ends: move.split("-") }));
  const loose = position.after.length ? lines.map(({ ends }) => ends[0]) : lines.flatMap(({ ends }) => ends);
  const best = (name) => [...verdicts].find(([move]) => move.split("-").includes(name))?.[1];
  return position.shapes
    .filter(({ kind }) => kind === "dot")
    .map(({ text: name, points: [at] }) => {
      const line =
        from && name !== from && lines.find(({ ends }) => ends.includes(from) && ends.includes(name));
      const act = line ? () => play(line.move) : () => pick(name === from ? null : name);
      if (line)
        return target(disc(at, 0.25), at, {
          name,
          act,
          verdict: verdicts.get(line.move),
          more: previewing(preview, line.move),
        });
      if (name === from) return target(disc(at, 0.25), at, { name, act, more: { "aria-pressed": true } });
      return !from && loose.includes(name) && target(disc(at, 0.25), at, { name, act, verdict: best(name) });
    });
}

/** An area is its own target. An L has a handle inside its bend, where up to four of them can meet. */
function shapeTargets(position, { play, verdicts, preview }) {
  const step = 4 / (position.after.length + 1) / 4;
  return position.moves
    .filter(({ shape }) => shape)
    .map(({ move, shape: { kind, points } }) => {
      const options = {
        name: move,
        act: () => play(move),
        verdict: verdicts.get(move),
        more: previewing(preview, move),
      };
      if (kind === "area") {
        const centre = [0, 1].map(
          (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length,
        );
        return target(svg("polygon", { points: points.join(" ") }), centre, options);
      }
      const [[endX], [x, y], [, endY]] = points;
      const reach = Math.min(step, 0.22);
      const at = [x + Math.sign(endX - x) * reach, y + Math.sign(endY - y) * reach];
      return target(disc(at, reach * 0.88), at, options);
    });
}

/** The picture, and a function that shows a move on it faintly, or with null none. */
export function picture(position, handlers) {
  const ghost = svg("g.ghost");
  const preview = (move) => {
    const shape = position.moves.find((each) => each.move === move)?.shape;
    ghost.replaceChildren(...(shape ? [drawShape(shape)] : []));
  };
  const targets = (position.game === "hold-that-line" ? dotTargets : shapeTargets)(position, {
    ...handlers,
    preview,
  });
  const element = svg(
    "svg.board",
    { viewBox: position.frame.join(" "), role: "group", "aria-label": `The board. ${position.status}` },
    svg(
      "g",
      { "aria-hidden": true },
      position.shapes.map((shape) => drawShape(shape)),
    ),
    ghost,
    targets,
  );
  return { element, preview };
}
