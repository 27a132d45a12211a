import {request} from "./shared.js";

// These types are those of package analyser. A cell is its index in row-major order.

/** @typedef {{width: number, height: number, mines: number, cells: string, start: string}} Position */
/** @typedef {{board: string, start: string, seed: string, actions: number[], player: string}} Game */
/** @typedef {{position: Position, ignoreFlags: boolean} | {game: Game}} Subject */
/** @typedef {{name: string, data: string, mines?: string, dialect?: string}} Text */
/** @typedef {{position: Position, ignoreFlags: boolean, objective: string, game: null} | {game: Game, at: number}} Opened */
/** @typedef {{risks: number[], summary: string, clash: number[]}} Odds */
/** @typedef {{dead: number[], fiftyFifties: number[]}} Patterns */
/** @typedef {{cell: number, text: string, clues: number[]}} Remark */
/** @typedef {"" | "tied" | "worse" | "better"} Verdict */
/** @typedef {{cell: number, risk: number, value: number, low: number, high: number, games: number, proved: boolean, verdict: Verdict}} Move */
/** @typedef {{position: Position, actions: number[], moves: number, guaranteed: number, forced: boolean, outcome: string, mines: number[], last: number}} Scene */
/** @typedef {{before: number, cell: number, text: string}} Guess */

/**
 * Each question, and its answer.
 * @typedef {object} Questions
 * @property {[Record<string, never>, {solvers: string[], first: Opened | null}]} start
 * @property {[Text, Opened]} read
 * @property {[Subject, string]} save
 * @property {[Subject, Odds]} odds
 * @property {[Subject, Patterns]} patterns
 * @property {[Subject & {cell: number}, Remark]} proof
 * @property {[Subject & {objective: string, games: number, cell?: number}, {moves: Move[], next: number}]} moves
 * @property {[Game, Scene]} play
 * @property {[Game, Remark]} hint
 * @property {[{game: Game, solver: string}, number[][]]} watch
 * @property {[Game, {summary: string, guesses: Guess[]}]} review
 * @property {[{game: Game}, string]} cost
 */

const unreachable = "The server does not answer. What you entered is kept: start sweeplab web again, and paste this page's address there.";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    return await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Error("The engine did not load. What you entered is kept: check the connection, and try again.", {cause});
  }
}

/** A Lane is a worker that answers one question at a time. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {string} name
   * @param {string} body
   * @param {AbortSignal} [signal]
   */
  ask(name, body, signal) {
    const answer = this.#last.then(() => this.#run(name, body, signal));
    this.#last = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {string} name
   * @param {string} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  async #run(name, body, signal) {
    const module = await (compiled ??= compile());
    signal?.throwIfAborted();
    const worker = this.#worker ??= new Worker("worker.js"), finished = new AbortController();
    return new Promise((resolve, reject) => {
      const end = (/** @type {unknown} */ cause) => {
        if (finished.signal.aborted) return;
        worker.terminate();
        this.#worker = undefined;
        reject(cause);
      };
      // A worker cannot be interrupted, only replaced, which costs more than a short wait.
      const patience = 150;
      signal?.addEventListener("abort", () => setTimeout(end, patience, signal.reason), {signal: finished.signal});
      worker.onerror = () => end(new Error("The engine failed. What you entered is kept."));
      worker.onmessage = (/** @type {MessageEvent<{answer?: string, error?: string}>} */ {data}) => {
        finished.abort();
        if (data.answer === undefined) reject(new Error(data.error));
        else resolve(data.answer);
      };
      worker.postMessage({module, name, body});
    });
  }
}

// The odds must not wait behind a search.
const quick = new Lane(), slow = new Lane();

/** @param {keyof Questions} name */
export const isQuick = name => ["start", "read", "save", "odds", "play"].includes(name);

/**
 * Asks the engine. Once the signal is aborted, the work is dropped and the promise rejected.
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Questions[Name][1]>}
 */
export async function ask(name, question, signal) {
  const body = JSON.stringify(question), lane = isQuick(name) ? quick : slow;
  try {
    return JSON.parse(await (document.documentElement.dataset.engine === "wasm" ? lane.ask(name, body, signal) : request(name, body, unreachable, signal)));
  } finally {
    signal?.throwIfAborted();
  }
}
