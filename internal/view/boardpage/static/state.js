// The page's one state. The address, the history and all that is drawn follow from it.

import {addressOf, record} from "./address.js";

/** @import {Game, Position, Text} from "./engine.js" */

/**
 * A Study is what the editor analyses, and one step to undo.
 * @typedef {object} Study
 * @property {Position} position
 * @property {boolean} ignoreFlags
 * @property {string} objective
 * @property {{rows: string[], mines: number}} [uncut] what the board held before its sides were changed
 */

/**
 * @typedef {object} State
 * @property {"link" | "editor" | "play"} mode link, until the engine has read the address
 * @property {string} link that address
 * @property {number} cursor a cell, or −1
 * @property {"" | "cursor" | "advice"} seek what to bring into view, once it is known
 *
 * @property {Study | null} study
 * @property {Study[]} past
 * @property {Study[]} undone
 * @property {string} tool the symbol that a click writes, or none
 * @property {number[]} typed the cells that Backspace goes back through
 *
 * @property {Game | null} game
 * @property {number} moment how many of its actions are shown
 * @property {Game[]} abandoned the game as it was, each time that later moves were replaced
 * @property {boolean} flagging
 * @property {boolean} showsOdds
 *
 * @property {Text | null} opening what was pasted or chosen, until it is read
 * @property {Game | null} dealing a new game, until the engine takes it
 * @property {{cell: number, flags: boolean}[]} clicks those in the game that the engine has yet to take
 * @property {boolean} hinting
 * @property {{game: Game, solver: string, played: number} | null} watching from which game on, and how many answers are shown
 */

/** @type {Partial<State>} What was asked for, and lapses when the page turns to something else. */
export const NO_REQUESTS = {opening: null, dealing: null, clicks: [], hinting: false, watching: null};

/** @type {Readonly<State>} */
export let state = {
  mode: "link", link: "", cursor: -1, seek: "",
  study: null, past: [], undone: [], tool: "", typed: [],
  game: null, moment: 0, abandoned: [], flagging: false, showsOdds: false,
  opening: null, dealing: null, clicks: [], hinting: false, watching: null,
};

let draw = () => {}, isDue = false;

/** @param {() => void} drawing */
export function drawWith(drawing) { draw = drawing; }

/** Draws the page once the code that is running has made all its changes. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/**
 * @param {Partial<State>} changes
 * @param {boolean} isStep whether Back should return to the address before
 */
export function update(changes, isStep = false) {
  state = {...state, ...changes};
  record(addressOf(state), isStep);
  redraw();
}

/**
 * Returns the changes that put a study in the editor, in a way that can be undone.
 * @param {Study} study
 * @returns {Partial<State>}
 */
export function studying(study) {
  const old = state.study, changes = {...NO_REQUESTS, mode: /** @type {const} */ ("editor"), typed: [], study};
  if (!old || addressOf({...state, ...changes}) === addressOf({...state, mode: "editor"})) return changes;
  return {...changes, past: [...state.past, old], undone: []};
}

/**
 * Returns the changes that show a game.
 * @param {Game} game
 * @param {number} moment
 * @returns {Partial<State>}
 */
export const playing = (game, moment) => ({...NO_REQUESTS, mode: "play", game, moment, abandoned: [], cursor: -1, seek: "advice"});
