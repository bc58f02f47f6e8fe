/** Talking to `mapkit edit`. */

import { state } from "./state.js";

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The server would not do it, and nothing changed. */
export class Refusal extends Error {
  /** @param {string} cause @param {string | null} hint */
  constructor(cause, hint) {
    super(cause);
    this.hint = hint;
  }
}

/** The server is gone, or is not the one that gave this page its token. */
export class Lost extends Refusal {}

/** @param {string} [file] A map, or none for the start page. */
export function pageAddress(file) {
  return `/?${new URLSearchParams(file ? { token, map: file } : { token })}`;
}

/** @param {string} route @param {Record<string, string>} [params] */
export function address(route, params) {
  const query = new URLSearchParams({ token, map: state.file, panel: state.panel, ...params });
  return `/api/${route}${route.includes("?") ? "&" : "?"}${query}`;
}

/**
 * @param {string} route
 * @param {object} [request]
 * @param {Record<string, string>} [request.params]
 * @param {object} [request.body]
 * @param {AbortSignal} [request.signal]
 * @param {(line: any) => void} [request.hear] Given each part of an answer that comes in parts.
 * @returns {Promise<any>}
 */
export async function call(route, { params, body, signal, hear } = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const method = body ? "POST" : "GET";
  const response = await fetch(address(route, params), { method, body: sent, signal }).catch(() => {
    throw new Lost("the server is not answering", "start it again with `mapkit edit`");
  });
  if (response.status === 403) {
    throw new Lost("this page's token is not valid", "open the address that `mapkit edit` printed");
  }
  if (!response.body || !response.headers.get("content-type")?.endsWith("json")) throw failure();
  const answer = await lastLine(response.body, hear);
  if (answer.refused) throw new Refusal(answer.refused.cause, answer.refused.hint);
  return answer;
}

function failure() {
  return new Refusal("the server stopped before this was finished", "its terminal may say why");
}

/** @param {ReadableStream<BufferSource>} stream @param {(line: any) => void} [hear] */
async function lastLine(stream, hear) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let [text, last] = ["", null];
  for (;;) {
    const { done, value } = await reader.read().catch(() => Promise.reject(failure()));
    if (done) return text ? JSON.parse(text) : last;
    const lines = (text + value).split("\n");
    text = lines.pop() ?? "";
    for (const line of lines) {
      last = JSON.parse(line);
      hear?.(last);
    }
  }
}
