/** What the designer has chosen to see of the balance, and how the page keeps up with the map. */

import { teamLook } from "../board/looks.js";
import { call, Lost, Refusal } from "../server.js";
import { on, settled, state, titleOf } from "../store.js";

/** @typedef {import("../ui/dom.js").Child} Child */
/**
 * What is drawn on the board.
 * @typedef {object} Picture
 * @property {string} title
 * @property {Record<string, string>} [colours] By region.
 * @property {Record<string, string>} [figures] By region.
 * @property {[colour: string, meaning: string][]} key
 * @property {Child[]} [over] Shapes that go over the borders and labels.
 * @property {(id: string) => string} [describe] What is said of the region under the pointer.
 */
/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {() => string} hint
 * @property {() => Child[]} content
 * @property {() => Picture | null} picture
 * @property {() => unknown[]} drawnFrom The picture is drawn again when one of these changes.
 * @property {() => boolean} isBusy
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 * @property {(key: string) => boolean} [press]
 */

export const view = {
  /** The Balance tool is in hand. */
  open: false,
  /** Another tool is in hand, and the balance still shows. */
  docked: false,
  tab: "Layout",
  /** The map that stays on the board while docked, or "" for none. */
  map: "race",
  stage: 0,
  roster: "",
  /** @type {string[]} */
  rosters: [],
  style: "direct",
  /** Of each style, in a playtest. A search plays about ten times as many. */
  games: 1000,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function changed() {
  for (const listener of listeners) listener();
}

/** A function that sets some keys of an object, and redraws. @template {object} T @param {T} held */
export function setter(held) {
  return (/** @type {Partial<T>} */ keys) => {
    Object.assign(held, keys);
    changed();
  };
}

export const setView = setter(view);

/**
 * The server's answer for the map as it is now. An answer with `more` is asked for again.
 * @template Answer
 */
export class Follower {
  /** The latest, which may be of an earlier map. @type {Answer | null} */
  answer = null;
  trouble = "";
  #answered = "";
  #more = false;
  #busy = false;
  #timer = 0;

  /**
   * @param {string} job
   * @param {object} how
   * @param {() => object} how.body
   * @param {() => boolean} how.isWanted
   * @param {number} how.pause Milliseconds after an edit, in which the next may come.
   * @param {(answer: Answer) => void} [how.hear]
   */
  constructor(job, how) {
    this.job = job;
    this.how = how;
    on(["scene"], () => this.#askIn(how.pause));
    onChange(() => this.#timer || this.#ask());
  }

  /** Whether the answer, or the trouble, is about the map and the choices as they are now. */
  isFresh() {
    return this.#answered === this.#question();
  }

  isDone() {
    return this.isFresh() && !this.#more;
  }

  isBusy() {
    return this.how.isWanted() && !this.isDone();
  }

  /** Have it asked again, though nothing that the page knows of has changed. */
  retry() {
    [this.#answered, this.trouble] = ["", ""];
    changed();
  }

  #question() {
    return JSON.stringify([state.scene.version, this.how.body()]);
  }

  /** @param {number} pause */
  #askIn(pause) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#ask();
    }, pause);
  }

  /** @returns {Promise<unknown>} */
  async #ask() {
    if (this.#busy || !this.isBusy()) return;
    this.#busy = true;
    const question = this.#question();
    const answer = await call(`balance/${this.job}`, { body: this.how.body() }).catch((e) => e);
    // An edit that is on its way is drawn first, and may outdate this answer.
    while (state.waiting) await settled();
    this.#busy = false;
    if (answer instanceof Lost) return this.#askIn(2000);
    if (question !== this.#question() || !this.how.isWanted()) return this.#timer || this.#ask();
    const failed = answer instanceof Error;
    const hint = answer instanceof Refusal && answer.hint;
    this.#answered = question;
    this.#more = Boolean(answer.more);
    this.answer = failed ? null : answer;
    this.trouble = failed ? [answer.message, hint].filter(Boolean).join("; ") : "";
    if (!failed) this.how.hear?.(answer);
    changed();
  }
}

/** @param {string} team */
export function teamColour(team) {
  return teamLook(team).colour ?? "gray";
}

/** @param {string} team */
export function teamTitle(team) {
  return teamLook(team).title;
}

/** @param {string} id */
export function regionTitle(id) {
  return id in state.scene.regions ? titleOf(state.scene.regions[id]) : id;
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** What an answer has for a region, which may be called "constructor". @template T @param {Record<string, T>} table @param {string} id */
export function entryOf(table, id) {
  return Object.hasOwn(table, id) ? table[id] : undefined;
}
