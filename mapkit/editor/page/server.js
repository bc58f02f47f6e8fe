/** Talking to `mapkit edit`. */

const query = new URLSearchParams(location.search);
const token = query.get("token") ?? "";

/** The open map, or null on the start page. */
export const mapFile = query.get("map");

/** What every request is about, besides the map. An empty panel is the main picture. */
export const about = { panel: "" };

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
  return `/api/${route}?${new URLSearchParams({ token, map: mapFile ?? "", ...about, ...params })}`;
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

/**
 * Ask one question over and over. Only one is on its way at a time, and only the latest is heard.
 * @param {string} question
 * @param {(answer: any) => void} hear
 * @param {(refusal: Refusal) => void} [refused]
 * @returns {(body: object | null) => Promise<void>} Null withdraws the question.
 */
export function asker(question, hear, refused) {
  /** @type {object | null} */
  let wanted = null;
  let busy = false;
  return async (body) => {
    wanted = body;
    if (busy) return;
    busy = true;
    while (wanted) {
      /** @type {object} */
      const asked = wanted;
      const answer = await call(`ask/${question}`, { body: asked }).catch((error) => error);
      if (wanted !== asked) continue;
      wanted = null;
      if (answer instanceof Refusal) refused?.(answer);
      else if (!(answer instanceof Error)) hear(answer);
    }
    busy = false;
  };
}
