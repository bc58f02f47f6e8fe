/** The panel beside the board: what to ask, and the answers as lists. */
/** @import {Fighter} from "./match.js" */

import { button, byId, make, menu } from "./elements.js";
import { answer, shot, signed, whyHidden } from "./lookups.js";
import { ask, asked, chosenFighter, find, game, match, newMatch, play } from "./match.js";

/** A plain yes or no about one other region. */
function targetQuestion() {
  const { region, target } = asked;
  /** @type {[number, string][]} */
  const others = game.order
    .filter((index) => index !== region)
    .map((index) => [index, `Can it hit ${game.regions[index].name}?`]);
  const picker = menu("target", [[-1, "Can it hit…?"], ...others], target, (to) =>
    ask({ target: to }),
  );
  const row = make("div", { className: "row" }, picker);
  if (target < 0 || target === region) return [row];
  const { look, said } = answer(target);
  const isApart = game.stages[match.stage].range[region][target] < 0;
  const against = look === "out" ? whyHidden(target) : isApart && "in sight, but out of any range";
  const lead = against
    ? make("b", {}, "No")
    : make("b", { className: "yes" }, "Yes, with enough range");
  return [row, make("div", { id: "verdict" }, lead, `: ${against || said}.`)];
}

/** @param {number} index @param {string} tag */
export function disc(index, tag) {
  const { mark, colour, ink, fighter } = game.pieces[index];
  const element = make(tag, { className: "disc" }, mark);
  element.classList.toggle("hollow", Boolean(fighter?.hollow));
  Object.assign(element.style, { background: colour, color: ink });
  return element;
}

/** @param {number} index */
export function pieceName(index) {
  const { name, fighter } = game.pieces[index];
  return fighter ? `${name} (${fighter.team})` : name;
}

/** @param {Fighter} fighter */
function targetList(fighter) {
  const rows = game.pieces.flatMap((piece, index) => {
    if (!piece.fighter || piece.fighter.team === fighter.team || !match.health[index]) return [];
    const { look, verdict, why } = shot(fighter, index);
    const name = `${piece.name}, in ${game.regions[match.at[index]].name}`;
    const text = make("span", {}, name, ...why.map((line) => make("small", {}, line)));
    return [
      {
        look,
        row: make("li", {}, disc(index, "span"), text, make("span", { className: look }, verdict)),
      },
    ];
  });
  rows.sort((a, b) => Number(a.look === "no") - Number(b.look === "no"));
  return make("ul", { id: "targets" }, ...rows.map(({ row }) => row));
}

function regionList() {
  const found = game.order
    .map((index) => ({ index, ...answer(index) }))
    .filter(({ index, look }) => look !== "out" && index !== asked.region)
    .sort((a, b) => a.order - b.order);
  const rows = found.map(({ index, said }) => {
    const row = make("li", {}, make("span", {}, game.regions[index].name), make("span", {}, said));
    row.dataset.region = game.regions[index].id;
    return row;
  });
  if (rows.length) return make("ul", { id: "answers" }, ...rows);
  if (asked.mode !== "sight") return make("p", {}, "There is no way out.");
  const why = game.regions[asked.region].visionLoss ? `: ${whyHidden(asked.region)}` : "";
  return make("p", {}, `No other ${game.noun} is in sight${why}.`);
}

/** @param {Fighter} fighter */
function fighterRow(fighter) {
  const health = match.health[asked.piece];
  /** @param {number} by */
  const change = (by) => () =>
    play({
      health: match.health.map((now, n) =>
        n === asked.piece ? Math.min(Math.max(now + by, 0), fighter.health) : now,
      ),
    });
  return make(
    "div",
    { className: "row" },
    make("h2", {}, pieceName(asked.piece)),
    button("−", change(-1)),
    `♥ ${health}`,
    button("+", change(1)),
  );
}

function question() {
  const fighter = chosenFighter();
  /** @type {[typeof asked.mode, string][]} */
  const modes = fighter
    ? [
        ["sight", "Targets"],
        [fighter.moves, `Move ${fighter.movement}`],
      ]
    : [
        ["sight", "Sees"],
        ["walker", "Walker"],
        ["climber", "Climber"],
      ];
  const sample = (/** @type {Node | string} */ content) =>
    make("span", { className: "badge" }, content);
  const change = (/** @type {number} */ by) => sample(make("b", {}, signed(by)));
  const key =
    asked.mode === "sight"
      ? [sample("↔2"), " range. To hit, ", change(-1), " is easier, ", change(1), " harder."]
      : [sample("→2"), " is the steps that it takes."];
  const isAiming = fighter && asked.mode === "sight";
  return [
    make(
      "div",
      { className: "row modes" },
      ...modes.map(([mode, label]) => button(label, () => ask({ mode }), mode === asked.mode)),
    ),
    make("p", {}, ...key),
    ...(!fighter && asked.mode === "sight" ? targetQuestion() : []),
    ...(isAiming
      ? [targetList(fighter), make("p", {}, "Statuses and cooldowns are yours to count.")]
      : [regionList()]),
  ];
}

export function showPanel() {
  const fighter = chosenFighter();
  /** @type {[number, string][]} */
  const places = game.order.map((index) => [index, game.regions[index].name]);
  /** @type {[number, string][]} */
  const pieces = game.pieces.map((_, index) => [index, pieceName(index)]);
  const pickers = [
    menu(game.noun, [[-1, `Find a ${game.noun}`], ...places], asked.region, (region) =>
      find({ region, piece: -1 }),
    ),
    pieces.length > 0 &&
      menu("piece", [[-1, "Find a piece"], ...pieces], asked.piece, (piece) =>
        find({ piece, region: match.at[piece] ?? -1 }),
      ),
  ];
  const welcome = `Tap a ${game.noun} to see what it sees, and where one can go from it.${pieces.length ? " Tap a piece to see whom it can hit, and drag it to move it." : ""} Pinch to zoom.`;
  const stages = game.stages.map(
    ({ title }, index) => /** @type {[number, string]} */ ([index, title]),
  );
  const restart = () => confirm("Put every piece back, at full health?") && play(newMatch());
  byId("panel").replaceChildren(
    make("div", { className: "row" }, ...pickers),
    ...(fighter ? [fighterRow(fighter)] : []),
    ...(asked.region < 0 ? [make("p", {}, welcome)] : question()),
    make(
      "div",
      { className: "row" },
      stages.length > 1 && menu("doors", stages, match.stage, (stage) => play({ stage })),
      pieces.length > 0 && button("Start again", restart),
    ),
  );
}
