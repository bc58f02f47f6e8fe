/** The question before the player, with a button for each answer. */
/** @import {Game, Offer} from "./game.js" */

import { teamName } from "../balance/parts.js";
import { outlineOf } from "../balance/picture.js";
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
  return html(
    "div",
    { ...card, "data-piece": asked.piece },
    html("header", {}, html("b", {}, asked.words), teamName(game.pieces[asked.piece].team)),
    html(
      "div",
      { class: "answers" },
      ...(isAct ? abilityRows(game, asked) : [offerButtons(game, places)]),
    ),
    html(
      "footer",
      {},
      ...passButtons(game, asked),
      ...others.map(({ piece }) => button(`${game.pieces[piece].name} first`, () => pick(piece))),
    ),
  );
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

/** @param {Game} game @param {Asked} asked */
function passButtons(game, { kind, offers }) {
  const pass = offers.find(({ passes }) => passes);
  const all = (/** @type {string} */ words, /** @type {string} */ title) =>
    button(words, () => play("pass"), { title });
  return [
    pass && button(kind === "act" ? "Pass" : "Stay", () => takeOffer(pass)),
    kind === "act" && all("All pass", "Your team uses no more abilities in this turn"),
    kind === "move" &&
      game.prompt?.asks[1] &&
      all("The rest stay", "Those who have not moved stay where they are"),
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
  return [...rows, rows.length > 1 && aside("Use them from the top. Any that you skip are kept.")];
}

/** @param {Game} game @param {Offer[]} offers */
function offerButtons(game, offers) {
  const buttons = offers.map((offer) => {
    const { label, roll, why, regions, target } = offer;
    const shown = () => [outlineOf(regions, "selected"), drawPiece(game, target ?? -1, "acting")];
    return button([label, roll && html("b", {}, roll)], () => takeOffer(offer), {
      "data-name": `${label} ${offer.ability}`,
      "data-offer": game.prompt?.offers.indexOf(offer),
      title: why?.join("\n"),
      ...highlighting(shown),
    });
  });
  return html("div", { class: "offers" }, ...buttons);
}
