// Requests to the server.

import { toast } from "./dom.js";

/** @typedef {{ seen: Record<string, string> }} Shown A digest of each file that an answer was made from. */

export class Refusal extends Error {}

const RETRY_MILLISECONDS = 50;

/**
 * @param {string} command
 * @param {object} details
 */
export async function request(command, details = {}) {
  const response = await fetch("/api", {
    method: "POST",
    headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
    body: JSON.stringify({ do: command, ...details }),
  });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} send
 * @param {(reason: string) => void} refused
 * @returns {Promise<T | undefined>}
 */
function inTurn(send, refused = (reason) => toast(reason, true)) {
  const answer = queue.then(send).catch((error) => void refused(error.message));
  queue = answer;
  return answer;
}

/**
 * Commands arrive in the order given. One that is refused shows why, and gives `undefined`.
 * @param {string} command
 * @param {object} [details]
 * @param {(reason: string) => void} [refused]
 * @returns {Promise<unknown>}
 */
export const ask = (command, details, refused) => inTurn(async () => (await request(command, details)).json(), refused);

/**
 * Reads a part of the project as it is after every command so far.
 * @template Answer
 * @template [Prepared=Answer]
 * @param {string | object} what
 * @param {() => boolean} isBusy While this holds, the answer would take a half-made change away from the user.
 * @param {(answer: Answer & Shown) => Promise<Prepared & Shown>} [prepare] Work on the answer, during which the user may edit.
 * @returns {Promise<Prepared & Shown>}
 */
export async function read(what, isBusy = () => false, prepare = undefined) {
  for (;;) {
    const last = queue;
    await last;
    if (!isBusy()) {
      const answer = await (await request("read", { what })).json();
      const prepared = prepare ? await prepare(answer) : answer;
      if (queue === last && !isBusy()) return prepared;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/**
 * Makes one edit to files that the page has shown.
 * @param {Shown} shown
 * @param {object} change
 * @param {{ renumbers?: boolean, refused?: (reason: string) => void }} options After an edit that `renumbers` layers or
 *   objects, the server refuses any other until the files have been read again.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export async function edit(shown, change, { renumbers = false, refused } = {}) {
  const send = async () => {
    const seen = await (await request("edit", { seen: shown.seen, edit: change })).json();
    if (!renumbers) Object.assign(shown.seen, seen);
    return true;
  };
  return (await inTurn(send, refused)) ?? false;
}
