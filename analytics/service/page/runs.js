// Simulations: start one, watch it, and open its report.

import { attempt, call, pageSignal, Refusal } from "./api.js";
import { RULES } from "./bowling.js";
import { button, choice, counted, field, form, h, panel, percent, redraw } from "./dom.js";

export const [title, tab] = ["Runs", "runs"];

const BUSY_PAUSE = 500,
  IDLE_PAUSE = 4000; // milliseconds between looks at the list
const PLAYERS = ["greedy", "lookahead", "random", "greedy:common"];
const STATES = { elsewhere: "running elsewhere" };

export function mount(root) {
  const [list, signal] = [h("div.stack"), pageSignal()];
  const details = new Map(); // of runs that have ended, by name and count
  const keyOf = (run) => `${run.name} ${run.games} ${run.state}`;
  let timer,
    shown,
    latest = 0;

  const act = (route, body) => attempt(() => call(route, body)).then(refresh);

  function draw(runs) {
    const known = runs.map((run) => details.get(keyOf(run)) ?? run);
    if (shown === (shown = JSON.stringify(known))) return;
    // Cards are kept, and only their changed parts drawn again, so that no click falls between two drawings.
    const old = new Map([...list.children].map((card) => [card.ariaLabel, card]));
    const cards = known.map((run) => runCard(run, act, old.get(run.name)));
    if (!cards.length)
      redraw(list, h("p.note", "There is no run yet. Start one, and its report will be here."));
    else if (cards.length !== old.size || cards.some((card, n) => card !== list.children[n]))
      redraw(list, cards);
  }

  async function refresh() {
    const ticket = ++latest;
    let pause = IDLE_PAUSE;
    clearTimeout(timer);
    if (signal.aborted) return;
    try {
      const { runs } = await call("runs");
      if (ticket !== latest) return;
      draw(runs);
      if (runs.some(inHand)) pause = BUSY_PAUSE;
      const next = runs.find((run) => !inHand(run) && run.games && !details.has(keyOf(run)));
      if (next) {
        details.set(keyOf(next), next);
        call(routeOf(next))
          .then(
            (run) => details.set(keyOf(next), run),
            () => {},
          )
          .then(refresh);
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      shown = null;
      redraw(list, h("p.note", error.message));
    }
    timer = setTimeout(refresh, pause);
  }

  root.append(
    h(
      "div.columns.even",
      starters((request) => act("runs", request)),
    ),
    h("h2.apart", "Runs"),
    list,
  );
  refresh();
}

const inHand = (run) => ["queued", "running", "elsewhere"].includes(run.state);
const routeOf = (run) => `runs/${encodeURIComponent(run.name)}`;

/** 1e6 and 1,000,000 as numbers; anything else as typed, for the service to explain. */
function count(text) {
  const number = Number(/^\d{1,3}([, _]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text);
  return Number.isFinite(number) ? number : text;
}

function starters(start) {
  const seed = () => field("Seed", "seed", { placeholder: "1969", size: 7, inputmode: "numeric" });
  const bowling = form(
    ({ deals, ...rest }) => start({ game: "bowling", deals: count(deals), ...rest }),
    field("Deals", "deals", { value: "10,000", size: 10, required: true }),
    choice("Policy", "policy", ["optimal", "fast", "greedy", "random", "clairvoyant"]),
    choice("Rules", "rules", RULES),
    h("span.break"),
    seed(),
    h("button.primary", "Simulate bowling"),
  );
  const lastword = form(
    ({ games, one, other, ...rest }) =>
      start({ game: "lastword", games: count(games), players: [one, other], ...rest }),
    field("Games", "games", { value: "1,000", size: 10, required: true }),
    choice("Player", "one", PLAYERS, "lookahead"),
    choice("Against", "other", PLAYERS),
    h("span.break"),
    seed(),
    choice("Dictionary", "dictionary", ["common", "standard", "large"], "standard"),
    h("button.primary", "Simulate the Last Word"),
  );
  return [panel("Bowling Solitaire", bowling), panel("The Last Word", lastword)];
}

function interval(name, { estimate, low, high }) {
  const text = (value) => (name.endsWith("rate") ? percent(value, 1) : value.toFixed(1));
  return h(
    "span",
    `${name} `,
    h("b", text(estimate)),
    " ",
    low !== null && h("small", `(95%: ${text(low)} to ${text(high)})`),
  );
}

function duration(seconds) {
  const [unit, size] = [
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
  ].find(([, n]) => seconds >= 2 * n) ?? ["second", 1];
  return counted(Math.ceil(seconds / size), unit);
}

function facts({ game, games, requested, progress, summary }) {
  const [noun, each] = game === "bowling" ? ["deal", 10] : ["game", 1];
  const done = games < requested ? `${(games * each).toLocaleString("en")} of ` : "";
  const figures = ["mean_score", "strike_rate", "win_rate", "first_mover_win_rate"].filter(
    (key) => summary?.[key],
  );
  return [
    ["bowling", "lastword"].includes(game) && h("span", done + counted(requested * each, noun)),
    progress?.seconds_left > 0 && h("span", `${duration(progress.seconds_left)} left`),
    progress?.estimate && interval(progress.headline, progress.estimate),
    figures.map((key) => interval(key.replaceAll("_", " "), summary[key])),
  ];
}

function actions(run, act) {
  const report = (label, format) =>
    h("a.button", { href: `api/${routeOf(run)}/report?format=${format}`, target: "_blank" }, label);
  return [
    ["queued", "running"].includes(run.state) && button("Cancel", () => act(`${routeOf(run)}/cancel`, {})),
    run.request && button("Resume", () => act("runs", run.request)),
    run.games > 0 && !inHand(run) && [report("Report", "html"), report("PDF", "pdf")],
  ];
}

function runCard(run, act, card) {
  card ??= h("section.panel.run", { "aria-label": run.name }, h("div.heading"), h("div"));
  const [heading, body] = card.children;
  const stage = JSON.stringify([run.state, run.request, run.games > 0 && !inHand(run)]);
  if (card.dataset.stage !== stage) {
    card.dataset.stage = stage;
    const badge = h(`span.badge.${run.state}`, STATES[run.state] ?? run.state);
    redraw(
      heading,
      h("h3", { tabindex: -1, "data-home": true }, run.name),
      badge,
      h("div.controls", actions(run, act)),
    );
  }
  redraw(
    body,
    run.games < run.requested &&
      h("progress", { max: run.requested, value: run.games, "aria-label": "Progress" }),
    h("p.facts", facts(run)),
    [run.error, ...run.notes].filter(Boolean).map((text) => h("p.note", text)),
  );
  return card;
}
