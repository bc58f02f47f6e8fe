/** What the page asks the server about the map. Drawing asks, and the answer draws the page again. */

import { redraw } from "./render.js";
import { call, Lost, Refusal } from "./server.js";
import { own, state } from "./state.js";

/**
 * @template Answer
 * @typedef {object} Reply
 * @property {Answer | null} answer The latest, which may be of an earlier map or body.
 * @property {any} asked The body that it answers.
 * @property {string} trouble Why there is no answer.
 * @property {boolean} fresh The answer, or the trouble, is about the map and the body as they are.
 * @property {boolean} done Fresh, with no more to come.
 * @property {boolean} busy Wanted, and not done.
 * @property {() => void} retry
 */

/**
 * @typedef {object} How
 * @property {string} [route] By default, the question of that name in `editor/questions.py`.
 * @property {boolean} [wanted] False only looks at what is known.
 * @property {number} [pause] Milliseconds after an edit, in which the next may come.
 * @property {unknown} [about] All that the answer depends on. By default, the map's version.
 * @property {boolean} [lasts] The answer is kept when another tool is taken.
 * @property {(answer: any) => void} [hear] Told of each answer as it comes.
 */

const RETRY_MS = 2000;

/** @type {Record<string, ReturnType<typeof unasked>>} */
const known = own("questions", {});

/** @param {boolean} lasts */
function unasked(lasts) {
  const [answer, asked] = /** @type {any[]} */ ([null, null]);
  const request = /** @type {Promise<unknown> | null} */ (null);
  return { key: "", answer, asked, trouble: "", lasts, request };
}

/**
 * What is known of a question, which is asked if that is out of date. One of each name is on its
 * way at a time. An answer that has `more` is asked for again.
 * @param {string} name @param {object} [body] @param {How} [how] @returns {Reply<any>}
 */
export function ask(name, body = {}, how = {}) {
  const { wanted = true, lasts = false, about = [state.scene.version, state.panel] } = how;
  known[name] ??= unasked(lasts);
  const entry = known[name];
  const key = JSON.stringify([about, body]);
  const fresh = entry.key === key;
  const done = fresh && !entry.answer?.more;
  if (wanted && !done && !state.saving) {
    const early = state.changedAt + (how.pause ?? 0) - performance.now();
    entry.request ??= (early > 0 ? sleep(early) : request(name, key, body, how)).then(() => {
      entry.request = null;
      redraw();
    });
  }
  const retry = () => Object.assign(entry, { key: "", trouble: "" });
  const { answer, asked, trouble } = entry;
  return { answer, asked, trouble, fresh, done, busy: wanted && !done, retry };
}

/**
 * For a gesture that depends on an answer: the fresh one, or null if there is none.
 * @param {string} name @param {object} [body] @param {How} [how]
 */
export async function answerTo(name, body = {}, how = {}) {
  while (!state.lost) {
    const { fresh, answer } = ask(name, body, how);
    if (fresh) return answer;
    await (state.saving ?? known[name].request);
  }
  return null;
}

/** So that the next tool does not begin by showing what an earlier one asked. */
export function forgetAnswers() {
  for (const name in known) if (!known[name].lasts) delete known[name];
}

/** @param {string} name @param {string} key @param {object} body @param {How} how */
async function request(name, key, body, { route = `ask/${name}`, hear }) {
  const [entry, { given }] = [known[name], state];
  const answer = await call(route, { body }).catch((error) => error);
  if (answer instanceof Lost) return sleep(RETRY_MS);
  // An edit that is on its way is drawn first, and may outdate this answer.
  while (state.saving) await state.saving;
  if (state.given !== given || known[name] !== entry) return;
  const failed = answer instanceof Error;
  const hint = answer instanceof Refusal && answer.hint;
  const trouble = failed ? [answer.message, hint].filter(Boolean).join("; ") : "";
  Object.assign(entry, { key, asked: body, answer: failed ? null : answer, trouble });
  if (!failed) hear?.(answer);
}

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
