/** The question before the player, with a button for each answer. */
/** @import {Child} from "../ui/dom.js" */
/** @import {Game, Offer} from "./game.js" */

import { teamName } from "../balance/parts.js";
import { outlineOf } from "../balance/picture.js";
import { teamColour } from "../balance/view.js";
import { aside, button, highlighting } from "../ui/controls.js";
import { classes, html } from "../ui/dom.js";
import { askedNow, lookAt, pick, play, table, takeOffer } from "./game.js";
import { drawPiece } from "./pieces.js";

/** @typedef {NonNullable<ReturnType<typeof askedNow>>} Asked */

/** @param {Game} game */
export function promptCard(game) {
  const asked = askedNow(game);
  const card = { class: "prompt", "data-kind": asked?.kind, "aria-live": "polite" };
  if (!asked) return html("div", card, ...withNoQuestion(game));
  const isAct = asked.kind === "act";
  const others = (game.prompt?.asks ?? []).filter(({ piece }) => isAct && piece !== asked.piece);
  const places = asked.offers.filter(({ passes }) => !passes);
  const firsts = others.map(({ piece }) =>
    button(`${game.pieces[piece].name} first`, () => pick(piece)),
  );
  const answers = [
    ...(isAct ? abilityRows(game, asked) : [offerButtons(game, places)]),
    firsts.length > 0 && html("div", { class: "others" }, ...firsts),
  ];
  return html(
    "div",
    { ...card, "data-piece": asked.piece },
    html("header", {}, html("b", {}, asked.words), teamName(game.pieces[asked.piece].team)),
    scrolling("answers", `${game.at} ${asked.piece}`, html("div", {}, ...answers)),
    html("footer", {}, ...passButtons(asked)),
  );
}

/** A box that says so when there is more below. A new `key` starts it at the top. @param {string} name @param {string} key @param {Child} content */
export function scrolling(name, key, content) {
  return html("div", { class: `${name} scrolling`, key }, content);
}

/** @param {Game} game */
function withNoQuestion({ turn, turns, result }) {
  const main = { class: "button primary" };
  const another = () => Object.assign(table, { tab: "New game" });
  if (turn < turns) {
    return [
      html("header", {}, html("b", {}, `After turn ${turn}`)),
      aside("To play on from here drops the turns that came after it."),
      html(
        "footer",
        {},
        button("Back to now", () => lookAt(turns), main),
        button("Play on from here", () => play("play on", turn + 1)),
      ),
    ];
  }
  return [
    html("header", {}, html("b", {}, result ?? "The bots are ready.")),
    aside("The arrows under the log go back through the turns."),
    html(
      "footer",
      {},
      result
        ? button("Play another", another, main)
        : button(`Play turn ${turn}`, () => play("finish turn"), { ...main, "data-name": "Next" }),
    ),
  ];
}

/** @param {Asked} asked */
function passButtons({ kind, offers }) {
  const pass = offers.find(({ passes }) => passes);
  const all = (/** @type {string} */ words, /** @type {string} */ title) =>
    button(words, () => play("pass"), { title });
  return [
    pass && button(kind === "act" ? "Pass" : "Stay", () => takeOffer(pass)),
    kind === "act" && all("All pass", "Your team uses no more abilities in this turn"),
    kind === "move" && all("The rest stay", "Those who have not moved stay where they are"),
  ];
}

/** Each ability that is ready and has a target, in the order of use. @param {Game} game @param {Asked} asked */
function abilityRows(game, { piece, offers, armed }) {
  const rows = game.pieces[piece].abilities.flatMap(({ name, words }, number) => {
    const uses = offers.filter(({ ability }) => ability === number);
    if (!uses.length) return [];
    const arm = () => Object.assign(table, { armed: number });
    const named = { class: "name", "aria-pressed": number === armed, title: "Aim it on the board" };
    return html(
      "div",
      { class: classes("ability", number === armed && "armed"), key: number },
      html(
        "p",
        {},
        uses[0].why?.length ? button(name, arm, named) : html("b", {}, name),
        " ",
        words,
      ),
      offerButtons(game, uses),
    );
  });
  if (!rows.length) return [aside("It has no target, or nothing ready.")];
  const order =
    "It may use them all, top first. Using a lower one saves those above it for a later turn.";
  return [...rows, rows.length > 1 && aside(order)];
}

/** @param {Game} game @param {Offer[]} offers */
function offerButtons(game, offers) {
  // Whoever in a region an area attack is aimed at, it does the same.
  const distinct = offers.filter(({ struck, target }) => !struck || struck[0] === target);
  const teamOf = (/** @type {Offer | undefined} */ offer) =>
    game.pieces[offer?.struck?.[0] ?? -1]?.team;
  const buttons = distinct.flatMap((offer, n) => {
    const team = teamOf(offer);
    return [team !== teamOf(distinct[n - 1]) && teamName(team), offerButton(game, offer)];
  });
  return html("div", { class: "offers" }, ...buttons);
}

/** @param {Game} game @param {Offer} offer */
function offerButton(game, offer) {
  const { label, roll, why, regions, target = -1, struck = [] } = offer;
  const shown = () => [
    outlineOf(regions, "selected"),
    ...[...new Set([target, ...struck])].map((n) => drawPiece(game, n, "acting")),
  ];
  const targets = struck.map((n) => {
    const { name, team, health, fullHealth } = game.pieces[n];
    return html(
      "span",
      { "--colour": teamColour(team) },
      name,
      html("small", {}, ` ${health}/${fullHealth}`),
    );
  });
  const lead = label && struck.length ? `${label}:` : label;
  return button([lead, ...targets, roll && html("b", {}, roll)], () => takeOffer(offer), {
    "data-name": `${label} ${offer.ability} ${target}`,
    "data-offer": game.prompt?.offers.indexOf(offer),
    title: why?.join("\n"),
    ...highlighting(shown),
  });
}
