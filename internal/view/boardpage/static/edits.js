// The changes that can be made to the editor's study.

import {say} from "./shared.js";
import {NO_REQUESTS, state, studying, update} from "./state.js";

/** @import {Position} from "./engine.js" */
/** @import {State, Study} from "./state.js" */

const MAX_SIDE = 256;

/** @param {string} text */
const warn = text => say(text, "warning");

/** @type {Study} What a first visit shows. */
const EXAMPLE = {ignoreFlags: false, objective: "win", position: {width: 30, height: 16, mines: 99, start: "", cells: `
  HHHHHHH3HH1002H31011101H2HHHHH HHHHHHH3232102HH101H21213HHHHH HHHHHH2102H2134321223H102HHHHH HHHHHH2124H43HH34H21H2102HHHHH
  HHHHHH2H3HH5HH5HHH2111012HHHHH HHHHHHHHHHHHH33H42100001H23H4H HHHHHHH423HHH11111110002221121 HHHHHHH3H223210001H10001H32100
  HHHHHHHH2212H100012210012HH100 HHHHHHHH21H2H100001H1123332100 HHHHHHHH21122211111111HHH10000 HHHHHHHH2001HH12H4221223210000
  HHHHHHHH2124H422HHH3H100011111 HHHHHHHH32HHHH11233H210001H22H HHHHHHHHHHHH421001232101122H21 HHHHHHHHHHHH100001H2H101H11110
`.replace(/\s/g, "")}};

export const study = () => state.study ?? EXAMPLE;

/**
 * Makes a step that Undo and Back take back. The cursor stays, unless the sides change.
 * @param {Partial<Study>} changes
 * @param {Partial<State>} view
 */
export function edit(changes, view = {seek: "advice"}) {
  const next = {...study(), ...changes};
  update({...studying(next), cursor: cursorIn(next.position), ...view}, true);
}

/** @param {Position} position */
function cursorIn({width, height}) { return width === study().position.width && height === study().position.height ? state.cursor : -1; }

/**
 * @param {number} cell
 * @param {string} symbol
 * @returns {Study}
 */
export function withCell(cell, symbol) {
  const {position} = study(), {cells} = position;
  return {...study(), position: {...position, cells: cells.slice(0, cell) + symbol + cells.slice(cell + 1)}};
}

/**
 * Takes the last step of one list, and adds the present to the other.
 * @param {"past" | "undone"} from
 */
export function travel(from) {
  const next = state[from].at(-1), to = from === "past" ? "undone" : "past";
  if (!next) return;
  const lists = {[from]: state[from].slice(0, -1), [to]: [...state[to], study()]};
  update({...NO_REQUESTS, ...lists, study: next, cursor: cursorIn(next.position), typed: []}, true);
}

/** @param {string} value a symbol for every cell, or the width, height and mines */
export function blank(value) {
  const old = study().position, isSize = value.length > 1;
  const [width, height, mines] = isSize ? value.split(" ").map(Number) : [old.width, old.height, value === "0" ? 0 : old.mines];
  edit({position: {width, height, mines, start: "", cells: (isSize ? "H" : value).repeat(width * height)}, uncut: undefined});
}

/** @param {number} mines */
export function setMines(mines) {
  const {position, uncut} = study(), {width, height} = position;
  if (!Number.isInteger(mines) || mines < 0 || mines >= width * height) {
    warn(`A board of ${width} by ${height} has a whole number of mines, from 0 to ${width * height - 1}.`);
    return;
  }
  edit({position: {...position, mines}, uncut: uncut && {...uncut, mines}});
}

/**
 * Changes the sides. What no longer fits comes back when they grow again.
 * @param {number} width
 * @param {number} height
 */
export function setSides(width, height) {
  if (![width, height].every(side => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    warn(`A board has a whole number of columns and rows, from 1 to ${MAX_SIDE}.`);
    return;
  }
  const {position: old, uncut = {rows: [], mines: old.mines}} = study();
  if (width === old.width && height === old.height) return;
  const rows = [...uncut.rows];
  for (let n = 0; n < old.height; n++) rows[n] = old.cells.slice(n * old.width, (n + 1) * old.width) + (rows[n] ?? "").slice(old.width);
  const cells = Array.from({length: height}, (_, n) => (rows[n] ?? "").slice(0, width).padEnd(width, "H")).join("");
  const mines = Math.min(uncut.mines, cells.length - 1);
  if (mines < old.mines) warn(`A board of ${width} by ${height} has room for only ${mines} of the ${uncut.mines} mines.`);
  edit({position: {width, height, mines, start: "", cells}, uncut: {rows, mines: uncut.mines}});
}
