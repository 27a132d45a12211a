// Drawing says which answers the state needs, and gets those that have come. Each is kept under its
// own question, so that none can be drawn for another. Work that nothing needs any more is dropped.

import {ask, isQuick} from "./engine.js";
import {complain} from "./shared.js";
import {redraw} from "./state.js";

/** @import {Questions} from "./engine.js" */

/**
 * A Reply has neither until the engine has spoken.
 * @template Answer
 * @typedef {{answer?: Answer, error?: string}} Reply
 */

/**
 * @typedef {object} Request
 * @property {keyof Questions} name
 * @property {Questions[keyof Questions][0]} question
 * @property {Reply<Questions[keyof Questions][1]>} reply
 * @property {AbortController} [running]
 */

/** How many answers are kept beyond those needed, for Undo and the like. */
const SPARE = 40;

/** @type {Map<string, Request>} by question, with the one needed longest ago first */
const requests = new Map();
/** @type {Set<Request>} */
const needed = new Set();

/**
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} question
 * @returns {Reply<Questions[Name][1]>}
 */
export function need(name, question) {
  const key = name + JSON.stringify(question), request = requests.get(key) ?? {name, question, reply: {}};
  requests.delete(key);
  requests.set(key, request);
  needed.add(request);
  return /** @type {Reply<Questions[Name][1]>} */ (request.reply);
}

/** @param {Reply<unknown>} reply */
export const isPending = reply => reply.answer === undefined && reply.error === undefined;

/** Asks what has been needed since the last call: every quick question, and of the others the one with the least work. */
export function askNeeded() {
  const games = (/** @type {Request} */ {question}) => "games" in question ? question.games : -1;
  const pending = [...needed].filter(request => isPending(request.reply));
  const slow = pending.filter(request => !isQuick(request.name)).sort((a, b) => games(a) - games(b));
  const due = [...pending.filter(request => isQuick(request.name)), ...slow.slice(0, 1)];
  for (const [key, request] of requests) {
    if (due.includes(request)) {
      if (!request.running) run(request);
      continue;
    }
    request.running?.abort();
    request.running = undefined;
    const isSpare = request.reply.answer !== undefined && requests.size <= needed.size + SPARE;
    if (!needed.has(request) && !isSpare) requests.delete(key);
  }
  needed.clear();
}

/** @param {Request} request */
async function run(request) {
  request.running = new AbortController();
  const {signal} = request.running;
  // What is known is painted before a search takes the processor.
  if (!isQuick(request.name) && !document.hidden) await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
  try {
    request.reply = {answer: await ask(request.name, request.question, signal)};
  } catch (error) {
    if (signal.aborted) return;
    request.reply = {error: error instanceof Error ? error.message : String(error)};
    if (request.name !== "read") complain(error); // that one is shown beside what was given
  }
  request.running = undefined;
  redraw();
}

/** Has the questions that failed asked again. */
export function retry() {
  for (const request of requests.values()) {
    if (request.reply.error === undefined) continue;
    request.reply = {};
    redraw();
  }
}

/** @type {number | undefined} */
let lingering;
let hasLingered = false;

/**
 * Reports whether to leave the last picture as it is for now, which saves a quick answer from a flicker.
 * @param {boolean} isWaiting
 * @param {number} patience in milliseconds
 */
export function lingers(isWaiting, patience = 100) {
  if (!isWaiting) {
    clearTimeout(lingering);
    lingering = undefined;
    hasLingered = false;
    return false;
  }
  lingering ??= setTimeout(() => {
    hasLingered = true;
    redraw();
  }, patience);
  return !hasLingered;
}
