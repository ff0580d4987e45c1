// Requests to the server, and whether it can be reached.
import { Signal } from "./signal.js";

const patienceMs = 15_000;

/** A request that was refused, or that got no answer. Its message is a sentence for the user. */
export class RequestError extends Error {
  /** @param {number} status 0 if no answer came from the server. @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @returns {number | null} Null unless it is a RequestError. */
export function statusOf(error) {
  return error instanceof RequestError ? error.status : null;
}

/** What an error says, as a sentence. @param {unknown} error */
export function sentenceOf(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  return text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.?]$/, "$&.");
}

export class Server {
  /**
   * As the latest request found it. "refused" means that the key no longer works.
   * @type {"connected" | "dropped" | "refused"}
   */
  connection = "connected";
  onConnection = new Signal();

  /** @param {string} key */
  constructor(key) {
    this.key = key;
  }

  /** @param {string} route */
  get(route) {
    return this.request("GET", route);
  }

  /** @param {string} route @param {object} [body] @param {AbortSignal} [signal] */
  post(route, body = {}, signal) {
    return this.request("POST", route, body, signal);
  }

  /**
   * @param {string} method @param {string} route @param {object} [body]
   * @param {AbortSignal} [signal] With one, the request waits for as long as it takes.
   * @returns {Promise<any>} The answer's JSON.
   */
  async request(method, route, body, signal) {
    let response, answer;
    try {
      response = await fetch(`api/${route}`, {
        method,
        headers: {
          Authorization: `Bearer ${encodeURIComponent(this.key)}`,
          "Content-Type": "application/json",
        },
        body: body && JSON.stringify(body),
        cache: "no-store",
        signal: signal ?? AbortSignal.timeout(patienceMs),
      });
      // A proxy whose server is gone answers with a page, which fails here too.
      answer = response.status === 413 ? await response.json().catch(() => ({})) : await response.json();
    } catch (error) {
      if (signal?.aborted) throw error;
      this.#found("dropped");
      throw new RequestError(0, "The server cannot be reached.");
    }
    this.#found(response.status === 401 ? "refused" : "connected");
    if (response.ok) return answer;
    throw new RequestError(response.status, answer.error ?? "That is more than the server takes.");
  }

  /** @param {Server["connection"]} connection */
  #found(connection) {
    if (connection === this.connection) return;
    this.connection = connection;
    this.onConnection.send();
  }
}

/** @param {number} milliseconds @returns {Promise<void>} */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A link to this page. @param {Record<string, string>} parts @param {string} address */
export function linkWith(parts, address) {
  return `${address}#${new URLSearchParams(parts)}`;
}
