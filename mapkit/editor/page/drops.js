/** Files that are dropped or pasted anywhere on the page. */

import { enqueue } from "./gestures.js";

/** @param {(file: File) => unknown} take */
export function onFile(take) {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    classList.remove("dropping");
    if (!file) return;
    event.preventDefault();
    enqueue(() => take(file));
  });
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (file) enqueue(() => take(file));
  });
}
