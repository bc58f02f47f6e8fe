/** Making the elements of the published page. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {object} properties @param {...(Node | string | false)} children */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false));
  return element;
}

/** @param {string} label @param {() => void} onclick @param {boolean} [pressed] */
export function button(label, onclick, pressed) {
  const element = make("button", { onclick }, label);
  if (pressed !== undefined) element.setAttribute("aria-pressed", String(pressed));
  return element;
}

/** @param {string} label @param {[number, string][]} options @param {number} now @param {(value: number) => void} choose */
export function menu(label, options, now, choose) {
  const entries = options.map(([value, text]) =>
    make("option", { value, selected: value === now }, text),
  );
  const element = /** @type {HTMLSelectElement} */ (make("select", {}, ...entries));
  element.setAttribute("aria-label", label);
  element.onchange = () => choose(Number(element.value));
  return element;
}
