import { openEditor } from "./editor.js";
import { openHome } from "./home.js";
import { pageAddress, Refusal } from "./server.js";
import { state } from "./state.js";
import { aside, sentence, withCode } from "./ui/controls.js";
import { byId, html, patch } from "./ui/dom.js";
import { listenToPresses } from "./ui/presses.js";

try {
  listenToPresses();
  await (state.file ? openEditor() : openHome());
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  byId("editor").hidden = true;
  byId("home").hidden = false;
  patch("home", [
    html("h1", {}, sentence(error.message)),
    aside(...withCode(sentence(error.hint ?? ""))),
    state.file && html("a", { href: pageAddress(), class: "button" }, "All maps"),
  ]);
}
