/** The published page. It knows no rules: each answer is looked up in tables that Python wrote. */

/** @typedef {number[][]} Table By the region that one is in, and then the other. */
/** @typedef {"walker" | "climber"} Mover */
/** @typedef {{name: string, range: number, needs: Record<string, number | null>}} Attack */
/** @typedef {{team: string, hollow: boolean, health: number, movement: number, moves: Mover, attacks: Attack[]}} Fighter */
/** @typedef {{name: string, mark: string, colour: string, ink: string, home: number, fighter?: Fighter}} Piece */
/**
 * @typedef {object} Game
 * @property {number[]} extent
 * @property {string} noun
 * @property {boolean} hasZones
 * @property {{id: string, name: string, outline: string, spot: number[], visionLoss: boolean}[]} regions
 * @property {number[]} order The regions by name.
 * @property {number[]} drawn The regions from the bottom up.
 * @property {number[]} dice
 * @property {Piece[]} pieces
 * @property {Table} sight
 * @property {Table} modifier
 * @property {{title: string, range: Table, walker: Table, climber: Table}[]} stages
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const game = /** @type {Game} */ (JSON.parse(byId("game").textContent ?? ""));
const [left, top, right, bottom] = game.extent;
const table = byId("table");
const ON_A_ROLL = 2;
/** Pages share one storage, and two maps or two editions may have the same ids. */
const SAVED = `mapkit ${JSON.stringify([document.title, game.regions.map(({ id }) => id), game.pieces])}`;

const newMatch = () => ({
  stage: 0,
  at: game.pieces.map(({ home }) => home),
  health: game.pieces.map(({ fighter }) => fighter?.health ?? 1),
});

/** Some browsers give a file no storage. The match then lasts as long as the page. */
function savedMatch() {
  try {
    const saved = /** @type {ReturnType<typeof newMatch>} */ (JSON.parse(localStorage[SAVED]));
    return game.stages[saved.stage] ? saved : newMatch();
  } catch {
    return newMatch();
  }
}

let match = savedMatch();
/** What is being asked about. A piece, a region or a target of −1 is none. */
const asked = { region: -1, piece: -1, target: -1, mode: /** @type {"sight" | Mover} */ ("sight") };
const view = { x: 0, y: 0, scale: 1, least: 1 };

/** @param {string} tag @param {object} properties @param {...(Node | string | false)} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false));
  return element;
}

/** @param {string} label @param {() => void} onclick @param {boolean} [pressed] */
function button(label, onclick, pressed) {
  const element = make("button", { onclick }, label);
  if (pressed !== undefined) element.setAttribute("aria-pressed", String(pressed));
  return element;
}

/** @param {string} label @param {[number, string][]} options @param {number} now @param {(value: number) => void} choose */
function menu(label, options, now, choose) {
  const entries = options.map(([value, text]) =>
    make("option", { value, selected: value === now }, text),
  );
  const element = /** @type {HTMLSelectElement} */ (make("select", {}, ...entries));
  element.setAttribute("aria-label", label);
  element.onchange = () => choose(Number(element.value));
  return element;
}

/** @param {number} change */
const signed = (change) => (change > 0 ? `+${change}` : change < 0 ? `−${-change}` : "±0");
/** @param {number} change */
const checkChange = (change) =>
  `hit-check ${signed(change)}${change > 0 ? " (harder)" : change < 0 ? " (easier)" : ""}`;
/** @param {number} count */
const steps = (count) => `${count} step${count === 1 ? "" : "s"}`;
const chosenFighter = () => game.pieces[asked.piece]?.fighter;

/** @param {Partial<typeof asked>} change */
function ask(change) {
  Object.assign(asked, change);
  const fighter = chosenFighter();
  if (fighter && asked.mode !== "sight") asked.mode = fighter.moves;
  show();
}

/** Ask about something that may be off the screen. @param {Partial<typeof asked>} change */
function find(change) {
  ask(change);
  centreOnRegion();
}

function centreOnRegion() {
  if (asked.region < 0 || view.scale === view.least) return;
  const [x, y] = game.regions[asked.region].spot;
  const across = table.clientWidth / 2 - view.x - (x - left) * view.scale;
  moveView(1, [0, 0], [across, table.clientHeight / 2 - view.y - (y - top) * view.scale]);
}

/** @param {Partial<typeof match>} change */
function play(change) {
  match = { ...match, ...change };
  try {
    localStorage[SAVED] = JSON.stringify(match);
  } catch {}
  ask(asked.piece < 0 ? {} : { region: match.at[asked.piece] });
}

/** How one region answers the question. @param {number} to */
function answer(to) {
  const [from, stage] = [asked.region, game.stages[match.stage]];
  if (asked.mode !== "sight") {
    const count = stage[asked.mode][from][to];
    const reaches = count >= 0 && count <= (chosenFighter()?.movement ?? count);
    return {
      look: reaches ? "in" : "out",
      order: count,
      badge: [`→${count}`],
      said: steps(count),
    };
  }
  const [sight, range, change] = [game.sight, stage.range, game.modifier].map(
    (one) => one[from][to],
  );
  const far = range < 0 ? "out of any range" : `range ${range}`;
  return {
    look: ["out", "in", "roll"][sight],
    order: range < 0 ? Infinity : range,
    badge: [`↔${range < 0 ? "∞" : range}`, change !== 0 && make("b", {}, signed(change))],
    said: `${far}, ${checkChange(change)}${sight === ON_A_ROLL ? ", on an even d6" : ""}`,
  };
}

/** Why the chosen region does not see another. @param {number} to */
function whyHidden(to) {
  const lost = [asked.region, to].map((index) => game.regions[index]).find((one) => one.visionLoss);
  if (lost) return `${lost.name} has Vision Loss, so nobody sees into it or out of it`;
  return game.hasZones ? "they share no sightline zone" : "a Spire is in the way";
}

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

/** Whether the chosen piece can hit another, and with what. @param {Fighter} fighter @param {number} other */
function shot(fighter, other) {
  const [from, to] = [asked.region, match.at[other]];
  const [sight, range, change] = [game.sight, game.stages[match.stage].range, game.modifier].map(
    (one) => one[from][to],
  );
  if (!sight) return { look: "no", verdict: "No", why: [`Not in sight: ${whyHidden(to)}`] };
  const within = fighter.attacks.filter((attack) => range >= 0 && range <= attack.range);
  const far = range < 0 ? "out of any range" : `at range ${range}`;
  if (!within.length) return { look: "no", verdict: "No", why: [`In sight, but too far: ${far}`] };
  const rolls = within.map(({ name, needs }) => {
    const least = needs[change];
    return `${name}: ${least === null ? "no roll is high enough" : least ? `roll ${least}+` : "no roll needed"}`;
  });
  const why = [`In sight ${far}, ${checkChange(change)}`, ...rolls];
  if (within.every(({ needs }) => needs[change] === null))
    return { look: "no", verdict: "No", why };
  return sight === ON_A_ROLL
    ? { look: "maybe", verdict: "On an even d6", why }
    : { look: "yes", verdict: "Can hit", why };
}

/** @param {number} index @param {string} tag */
function disc(index, tag) {
  const { mark, colour, ink, fighter } = game.pieces[index];
  const element = make(tag, { className: "disc" }, mark);
  element.classList.toggle("hollow", Boolean(fighter?.hollow));
  Object.assign(element.style, { background: colour, color: ink });
  return element;
}

/** @param {number} index */
function pieceName(index) {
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

function showPanel() {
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

const areas = game.regions.map(({ id, outline }) => {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", outline);
  path.dataset.region = id;
  return path;
});

/** It darkens all but the regions that answer the question. */
const veil = document.createElementNS("http://www.w3.org/2000/svg", "path");
veil.id = "veil";

const discs = game.pieces.map((_, index) => {
  const element = disc(index, "button");
  element.setAttribute("aria-label", pieceName(index));
  element.title = pieceName(index);
  // A pointer's tap is handled with its drag. This is the keyboard's.
  element.onclick = ({ detail }) => detail || ask({ piece: index, region: match.at[index] });
  return element;
});

/** A crowd hides its region's printed name, so the name is shown again below it. */
const captions = game.regions.map(({ name }) => make("span", { className: "caption" }, name));

/** @type {Map<number, HTMLElement>} */
const badges = new Map();

function show() {
  for (const badge of badges.values()) badge.remove();
  badges.clear();
  areas.forEach((area, index) => {
    const { look, badge } = asked.region < 0 ? { look: "", badge: null } : answer(index);
    area.setAttribute("class", index === asked.region ? "from" : look);
    if (badge && look !== "out" && index !== asked.region)
      badges.set(index, make("span", { className: `badge ${look}` }, ...badge));
  });
  const lit = game.regions.filter((_, index) => index === asked.region || badges.has(index));
  const holes = lit.map(({ outline }) => outline).join("");
  veil.setAttribute("d", holes && `M${left} ${top}H${right}V${bottom}H${left}Z${holes}`);
  byId("marks").prepend(...badges.values());
  discs.forEach((element, index) => {
    element.classList.toggle("chosen", index === asked.piece);
    element.classList.toggle("fallen", !match.health[index]);
  });
  showPanel();
  placeMarks();
}

/** Pieces and badges keep their size at any zoom, so they are placed in the screen's pixels. */
function placeMarks() {
  // Smaller in a crowd, and on a board that is seen from afar, or they would hide their neighbours.
  const usual = Math.min(Math.max(32 * view.scale, 19), 30);
  const [width, height] = [(right - left) * view.scale, (bottom - top) * view.scale];
  /** @param {HTMLElement} element @param {number} x @param {number} y */
  const put = (element, x, y) =>
    Object.assign(element.style, { left: `${view.x + x}px`, top: `${view.y + y}px` });
  /** A crowd at the edge stays on the board. @param {number} at @param {number} half @param {number} side */
  const within = (at, half, side) => Math.max(Math.min(at, side - half), half);
  game.regions.forEach(({ spot }, region) => {
    const here = discs.filter((_, index) => match.at[index] === region);
    const columns = Math.ceil(Math.sqrt(here.length));
    const rows = here.length && Math.ceil(here.length / columns);
    const size = here.length > 2 ? Math.max(Math.min(16 * view.scale, 30), 19) : usual;
    const x = within((spot[0] - left) * view.scale, (columns * size) / 2, width);
    const y = within((spot[1] - top) * view.scale, (rows * size) / 2, height);
    here.forEach((element, n) => {
      element.style.setProperty("--piece", `${size}px`);
      put(
        element,
        x + ((n % columns) - (columns - 1) / 2) * size,
        y + (Math.floor(n / columns) - (rows - 1) / 2) * size,
      );
    });
    const caption = captions[region];
    if (here.length > 2) {
      byId("marks").prepend(caption);
      put(caption, within(x, caption.offsetWidth / 2, width), y + (rows * size) / 2 + 8);
    } else caption.remove();
    const badge = badges.get(region);
    if (badge) put(badge, x, y - (rows && (rows * size) / 2 + 8));
  });
}

/** Zoom about a point of the table, and slide, but never so far that the board is lost. @param {number} by @param {number[]} about @param {number[]} slide */
function moveView(by, [x, y], [across, down] = [0, 0]) {
  const scale = Math.min(Math.max(view.scale * by, view.least), 10);
  /** @param {number} at @param {number} room @param {number} side */
  const kept = (at, room, side) =>
    Math.min(
      Math.max(at, Math.min(room - side - 40, (room - side) / 2)),
      Math.max(40, (room - side) / 2),
    );
  const [width, height] = [(right - left) * scale, (bottom - top) * scale];
  view.x = kept(x - ((x - view.x) * scale) / view.scale + across, table.clientWidth, width);
  view.y = kept(y - ((y - view.y) * scale) / view.scale + down, roomDown(), height);
  view.scale = scale;
  Object.assign(byId("board").style, {
    left: `${view.x}px`,
    top: `${view.y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  placeMarks();
}

/** The zoom buttons must hide none of a board that is shown whole. */
const roomDown = () => table.clientHeight - 48;

function fitView() {
  const [width, height] = [table.clientWidth, roomDown()];
  if (!width || height <= 0) return;
  const scale = Math.min(width / (right - left), height / (bottom - top));
  Object.assign(view, {
    scale,
    least: scale,
    x: (width - (right - left) * scale) / 2,
    y: (height - (bottom - top) * scale) / 2,
  });
  moveView(1, [0, 0]);
}

/** @param {MouseEvent} event */
function onTable({ clientX, clientY }) {
  const box = table.getBoundingClientRect();
  return [clientX - box.left, clientY - box.top];
}

/** @param {MouseEvent} event */
function regionUnder({ clientX, clientY }) {
  const found = document
    .elementsFromPoint(clientX, clientY)
    .find((one) => one.parentElement === byId("areas"));
  return areas.indexOf(/** @type {SVGPathElement} */ (found));
}

/** Each finger that is down, with the piece that it holds. @type {Map<number, {at: number[], from: number[], piece: number, moved: boolean}>} */
const fingers = new Map();

table.onpointerdown = (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.closest("#zoom") || event.button) return;
  table.setPointerCapture(event.pointerId);
  const [at, isPinch] = [onTable(event), fingers.size > 0];
  if (isPinch)
    for (const finger of fingers.values()) Object.assign(finger, { piece: -1, moved: true });
  fingers.set(event.pointerId, {
    at,
    from: at,
    piece: isPinch ? -1 : discs.indexOf(target),
    moved: isPinch,
  });
};

table.onpointermove = (event) => {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  const [before, at] = [finger.at, onTable(event)];
  /** @param {number[]} a @param {number[]} b */
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  finger.moved ||= apart(at, finger.from) > 7;
  if (!finger.moved) return;
  finger.at = at;
  const other = [...fingers.values()].find((one) => one !== finger);
  if (other) moveView(apart(at, other.at) / (apart(before, other.at) || 1), other.at);
  else if (finger.piece < 0) moveView(1, at, [at[0] - before[0], at[1] - before[1]]);
  else Object.assign(discs[finger.piece].style, { left: `${at[0]}px`, top: `${at[1]}px` });
};

table.onpointerup = (event) => {
  const finger = fingers.get(event.pointerId);
  fingers.delete(event.pointerId);
  if (!finger) return;
  const [{ piece, moved }, region] = [finger, regionUnder(event)];
  if (piece >= 0) {
    asked.piece = piece;
    play({ at: match.at.map((at, n) => (n === piece && moved && region >= 0 ? region : at)) });
  } else if (!moved) ask({ region, piece: -1 });
};

table.onpointercancel = ({ pointerId }) => {
  fingers.delete(pointerId);
  placeMarks();
};

table.onwheel = (event) => {
  event.preventDefault();
  moveView(Math.exp(-Math.max(Math.min(event.deltaY, 100), -100) / 400), onTable(event));
};

/** @param {string} shown */
function showTab(shown) {
  document.body.dataset.tab = shown;
  const tabs = [
    ["play", "Board"],
    ["cards", "Cards"],
    ["rules", "Rules"],
  ].filter(([id]) => byId(id).childElementCount);
  byId("tabs").replaceChildren(
    ...tabs.map(([id, label]) => button(label, () => showTab(id), id === shown)),
  );
}

/** @param {number} sides */
function die(sides) {
  const element = button(`Roll d${sides}`, () => {
    element.textContent = `d${sides}: ${1 + Math.floor(Math.random() * sides)}`;
    // The same number twice must still look like a new roll.
    element.animate({ scale: [0.7, 1.1, 1], opacity: [0.2, 1, 1] }, 300);
  });
  return element;
}

/** @param {number} by */
const zoom = (by) => () => {
  moveView(by, [table.clientWidth / 2, table.clientHeight / 2]);
  centreOnRegion();
};

byId("areas").setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
byId("areas").append(veil, ...game.drawn.map((index) => areas[index]));
byId("marks").append(...discs);
byId("zoom").append(button("−", zoom(1 / 1.6)), button("+", zoom(1.6)), button("Fit", fitView));
byId("dice").append(...game.dice.map(die));
showTab("play");
show();
new ResizeObserver(fitView).observe(table);

export {};
