/** What a board with no picture is painted as: its theme, floors, walls and pits. */
/** @import {Tool, XY} from "../types.js" */

import { covers, nearest, regionAt } from "../board/pointing.js";
import { ask } from "../questions.js";
import { own, state } from "../state.js";
import { act } from "../store.js";
import { aside, choice, menu, row, sentence, setting } from "../ui/controls.js";
import { brushing } from "./brush.js";

/** What a click paints each kind of thing as. "" leaves it to the theme. */
const chosen = own("paint", { regions: "planks", walls: "crate", pits: "water" });
/** @type {[keyof typeof chosen, string][]} */
const KINDS = [
  ["regions", "Floors"],
  ["walls", "Walls, cover"],
  ["pits", "Pits"],
];
const floors = brushing((ids) => act("paint_floor", { ids, floor: chosen.regions || null }));

/** @param {string[]} words @returns {[string, string][]} */
function titled(words) {
  return words.map((word) => [word, sentence(word)]);
}

/** @param {"walls" | "pits"} kind @param {XY} at */
function paintAt(kind, at) {
  const part = Object.values(state.scene[kind]).find(
    (one) => covers(one, at) || nearest(at, [one]),
  );
  return part && act("paint_look", { [kind]: [part.id], look: chosen[kind] || null });
}

/** @type {Tool} */
export const paintTool = {
  name: "Paint",
  key: "Shift+T",
  icon: "paint",
  suits: (scene) => !scene.picture,
  hint: () => "Click a floor, a wall, cover or a pit to paint it · drag across several floors",
  options() {
    const looks = ask("looks", {}, { about: "", lasts: true }).answer;
    if (!looks) return [];
    const pick = (/** @type {string} */ name) => act("paint_theme", { name });
    return [
      choice("Theme", titled(looks.themes), state.scene.theme, pick),
      ...KINDS.map(([kind, label]) =>
        row(
          label,
          menu(
            label,
            [["", "As the theme"], ...titled(looks[kind])],
            chosen[kind],
            setting(chosen, kind),
          ),
        ),
      ),
      aside("The paint changes nothing in play."),
    ];
  },
  ...floors,
  click: (pointer) =>
    paintAt("walls", pointer.at) ||
    (regionAt(pointer.at) ? floors.click(pointer) : paintAt("pits", pointer.at)),
};
