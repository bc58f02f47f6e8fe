import "./ui/double_press.js";
import { mapFile, pageAddress, Refusal } from "./server.js";
import { aside, sentence, withCode } from "./ui/controls.js";
import { byId, fill, html } from "./ui/dom.js";

try {
  if (mapFile) await (await import("./editor.js")).openEditor();
  else await (await import("./home.js")).openHome();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  byId("editor").hidden = true;
  byId("home").hidden = false;
  fill(byId("home"), [
    html("h1", {}, sentence(error.message)),
    aside(...withCode(sentence(error.hint ?? ""))),
    mapFile && html("a", { href: pageAddress(), class: "button" }, "All maps"),
  ]);
}
