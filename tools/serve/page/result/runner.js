// Sends jobs to the server, and follows their place in its queue. Only the newest job counts.
import { pause, statusOf } from "../common/server.js";

/** @import { Answer } from "../common/protocol.js" */
/** @import { Server } from "../common/server.js" */

const pollMs = 700;
const dropped = "No connection: this runs when the server is back";

/** @param {number} place 0 while it runs. */
function inWords(place) {
  if (place === 0) return "Running…";
  return place === 1 ? "Waiting: you are next in the queue" : `Waiting: you are number ${place} in the queue`;
}

export class Runner {
  #newest = new AbortController();
  #server;
  #report;

  /** @param {Server} server @param {(progress: string) => void} report */
  constructor(server, report) {
    this.#server = server;
    this.#report = report;
  }

  /** Stops waiting for the newest job. A browser has few connections, and a save must find one free. */
  abandon() {
    this.#newest.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Answer>} request
   * @returns {Promise<Answer | null>} Null if a newer job has taken its place.
   */
  async run(request) {
    this.abandon();
    const job = (this.#newest = new AbortController());
    this.#report(inWords(0));
    this.#followPlace(job.signal);
    try {
      const answer = await this.#untilAnswered(request, job.signal);
      return job.signal.aborted ? null : answer;
    } catch (error) {
      if (job.signal.aborted) return null;
      throw error;
    } finally {
      job.abort();
    }
  }

  /**
   * If only the answer was lost, the server has it in its cache.
   * @param {(signal: AbortSignal) => Promise<Answer>} request
   * @param {AbortSignal} ended
   */
  async #untilAnswered(request, ended) {
    for (; ; await pause(2 * pollMs)) {
      ended.throwIfAborted();
      try {
        return await request(ended);
      } catch (error) {
        if (statusOf(error) !== 0 || ended.aborted) throw error;
        this.#report(dropped);
      }
    }
  }

  /** @param {AbortSignal} ended */
  async #followPlace(ended) {
    for (await pause(pollMs / 3); !ended.aborted; await pause(pollMs)) {
      const answer = await this.#server.get("place").catch(() => null);
      if (ended.aborted) return;
      if (!answer) this.#report(dropped);
      else if (answer.place !== null) this.#report(inWords(answer.place));
    }
  }
}
