/** Beginning a game, and ending it. */

import { rosterRow, styleRow, trouble } from "../balance/parts.js";
import { teamTitle, view } from "../balance/view.js";
import { showAllPanels } from "../board/other_panels.js";
import { own, state } from "../state.js";
import { aside, button, choice, row, sentence, setting } from "../ui/controls.js";
import { stepper } from "../ui/fields.js";
import { send, table } from "./game.js";

/** `side` has the places in the scene of the teams that people play. */
const form = own("new game", { side: "0", seed: /** @type {number | null} */ (null) });

/** Each game has other dice than the last, unless the player asks for the same. */
function seed() {
  return form.seed ?? (table.game ? table.game.seed + 1 : 0);
}

async function start() {
  const teams = [...form.side].map((place) => state.scene.teams[Number(place)][0]);
  const body = { teams, style: view.style, roster: view.roster, seed: seed() };
  await send("game_start", body, "Game");
  form.seed = null;
  if (state.scene.panels.length) showAllPanels();
}

export function newGameForm() {
  const teams = state.scene.teams.map(([id]) => id);
  const kept = table.trouble && trouble(`The game so far is kept, but ${table.trouble}`);
  const end =
    Boolean(table.game || table.trouble) && button("Discard this game", () => send("game_end"));
  if (teams.length !== 2)
    return [kept || aside("To play a game, give two teams a spawn with the Marks tool."), end];
  /** @type {[string, string][]} */
  const sides = [
    ["0", sentence(teamTitle(teams[0]))],
    ["1", sentence(teamTitle(teams[1]))],
    ["01", "Both"],
    ["", "Watch"],
  ];
  return [
    kept,
    aside("Which side do you play? Bots play the rest."),
    choice("Side", sides, form.side, setting(form, "side")),
    styleRow(),
    rosterRow(),
    row("Dice seed", stepper("seed", seed(), 0, setting(form, "seed"))),
    button(end ? "Start again" : "Start a game", start, { class: "button primary start" }),
    end,
  ];
}
