// The changes that can be made to a game. A new game or a move becomes part of the state only once the engine has taken it.

import {need} from "./answers.js";
import {form} from "./dom.js";
import {NO_REQUESTS, playing, state, update} from "./state.js";

/** @import {Game, Scene} from "./engine.js" */
/** @import {State} from "./state.js" */

const WATCHING_PAUSE = 250;

/**
 * @param {string} board
 * @param {string} start
 * @param {string} seed
 * @returns {Game}
 */
export const newGame = (board, start = "", seed = "") => ({board, start, seed: seed || String(1 + Math.floor(Math.random() * 1e9)), actions: [], player: ""});

/**
 * Returns a game as it stood at a moment. Who played it changes nothing there.
 * @param {Game} game
 * @param {number} moment
 * @returns {Game}
 */
export const until = (game, moment) => ({...game, actions: game.actions.slice(0, moment), player: ""});

/** @param {number} moment */
export function visit(moment) { update({...NO_REQUESTS, moment, cursor: -1, seek: "advice"}); }

/** Goes back to the game as it was before its later moves were replaced. */
export function restore() {
  const game = state.abandoned.at(-1);
  if (game) update({...playing(game, game.actions.length), abandoned: state.abandoned.slice(0, -1)}, true);
}

/**
 * Goes on from the moment shown. Later moves that this replaces can be had back.
 * @param {Game} game
 * @param {number[]} actions all of them, from the first
 * @param {string} player
 * @param {Partial<State>} changes
 */
function goOn(game, actions, player, changes) {
  const moment = actions.length, cuts = state.moment < game.actions.length;
  if (actions.every((action, n) => action === game.actions[n])) update({...changes, moment});
  else update({...changes, moment, game: {...game, actions, player}, abandoned: cuts ? [...state.abandoned, game] : state.abandoned}, cuts);
}

/**
 * Moves on whatever waits for the engine.
 * @param {Game} game
 */
export function advanceGame(game) {
  const {dealing, clicks, watching} = state, {answer: scene, error} = need("play", until(game, state.moment));
  if (dealing) deal(dealing);
  else if ((error || scene?.outcome) && (clicks.length || watching)) update({clicks: [], watching: null});
  else if (scene && clicks.length) playClick(game, scene);
  else if (scene && watching) watch(game, watching);
}

/** @param {Game} game */
function deal(game) {
  const {answer, error} = need("play", game);
  if (error) update({dealing: null}); // the game that is there stays
  if (!answer) return;
  form("#deal").reset();
  update(playing(game, 0), true);
}

/**
 * Plays the first click that waits. If that fails, all are dropped: they were meant for a board that never came.
 * @param {Game} game
 * @param {Scene} scene
 */
function playClick(game, scene) {
  const [{cell, flags}, ...clicks] = state.clicks, action = flags && /[HF]/.test(scene.position.cells[cell]) ? ~cell : cell;
  const {answer, error} = need("play", {...until(game, 0), actions: [...scene.actions, action]});
  if (error) update({clicks: []});
  else if (answer?.actions.length === scene.actions.length) update({clicks}); // it changed nothing
  else if (answer) goOn(game, answer.actions, action < 0 ? game.player : "", {clicks, seek: answer.outcome ? "advice" : state.seek});
}

/** @type {State["watching"]} the one whose next answer is on the clock */
let paused = null;

/**
 * Shows the solver's next answer, after a pause.
 * @param {Game} game
 * @param {NonNullable<State["watching"]>} watching
 */
function watch(game, watching) {
  const {answer: answers, error} = need("watch", {game: watching.game, solver: watching.solver});
  if (error || answers?.length === watching.played) update({watching: null});
  else if (answers && paused !== watching) {
    paused = watching;
    const played = watching.played + 1, actions = watching.game.actions.concat(...answers.slice(0, played));
    setTimeout(() => {
      if (state.watching === watching) goOn(game, actions, watching.solver, {watching: {...watching, played}, seek: "advice"});
    }, watching.played ? WATCHING_PAUSE : 0);
  }
}
