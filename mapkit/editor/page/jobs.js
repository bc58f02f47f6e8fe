/** A request that may take long. Once it has, it shows how far it is, and can be stopped. */

import { dropWaiting } from "./gestures.js";
import { redraw } from "./render.js";
import { call } from "./server.js";
import { own } from "./state.js";
import { button } from "./ui/controls.js";
import { html } from "./ui/dom.js";

/** @typedef {{step: string, done: number, total: number, is_stopped: boolean}} Progress */

const [QUIET_MS, POLL_MS] = [1000, 250];

const running = own("job", { name: "", progress: /** @type {Progress | null} */ (null) });

/** @type {typeof call} */
export async function callSlow(route, request = {}) {
  const name = crypto.randomUUID();
  running.name = name;
  async function poll() {
    if (running.name !== name) return;
    await follow(name);
    setTimeout(poll, POLL_MS);
  }
  setTimeout(poll, QUIET_MS);
  try {
    return await call(route, { ...request, params: { ...request.params, job: name } });
  } catch (error) {
    // Whatever waits was meant for the job's result.
    if (running.progress?.is_stopped) dropWaiting(true);
    throw error;
  } finally {
    Object.assign(running, { name: "", progress: null });
  }
}

/** @param {string} name @param {object} [body] With one, the job is stopped. */
async function follow(name, body) {
  const { job } = await call("progress", { params: { of: name }, body }).catch(() => ({}));
  if (running.name !== name || !job) return;
  running.progress = { ...job, is_stopped: job.is_stopped || running.progress?.is_stopped };
  redraw();
}

function stop() {
  if (running.progress) running.progress.is_stopped = true;
  return follow(running.name, {});
}

export function progressToast() {
  if (!running.progress) return null;
  const { step, done, total, is_stopped } = running.progress;
  const bar = html("progress", { value: done || null, max: total || null, "aria-label": step });
  return html(
    "div",
    { class: "toast job", key: "job" },
    html("div", { class: "progress" }, is_stopped ? "Stopping…" : `${step}…`, bar),
    button("Stop", stop, { "data-at-once": "", disabled: is_stopped }),
  );
}
