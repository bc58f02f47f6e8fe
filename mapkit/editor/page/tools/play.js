/** The Play tool: a whole game, or a quick look at one pin. */
/** @import {Tool} from "../types.js" */

import { gameMode } from "../play/board.js";
import { askGame, table } from "../play/game.js";
import { pinMode } from "../play/pin.js";
import { newGameForm } from "../play/setup.js";
import { select } from "../store.js";
import { choice } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/** @typedef {Required<Pick<Tool, "hint" | "options" | "draw" | "cursor" | "click">> & Pick<Tool, "press">} Mode */

function mode() {
  return table.game && table.tab === "Game" ? gameMode : pinMode;
}

/** @param {string} tab */
function showTab(tab) {
  table.tab = tab;
  select([]);
}

function options() {
  askGame();
  if (!table.game)
    return [...newGameForm(), html("h3", {}, "Or look at one pin"), ...pinMode.options()];
  const tabs = ["Game", "One pin", "New game"].map((t) => /** @type {[string, string]} */ ([t, t]));
  const content = table.tab === "New game" ? newGameForm() : mode().options();
  return [choice("Play", tabs, table.tab, showTab), ...content];
}

/** @type {Tool} */
export const playTool = {
  name: "Play",
  key: "Y",
  icon: "play",
  spansPanels: true,
  hidesBalance: true,
  hint: () =>
    table.game
      ? mode().hint()
      : "Start a game at the right, or click a region to try one pin there",
  options,
  draw: () => mode().draw(),
  cursor: (pointer) => mode().cursor(pointer),
  click: (pointer) => mode().click(pointer),
  press: (key) => mode().press?.(key) ?? false,
  enter() {
    if (mode() === gameMode) select([]);
  },
};
