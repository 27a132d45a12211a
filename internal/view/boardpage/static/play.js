// The game's controls, pointer and keys. scene.js draws it.

import {Board} from "./board.js";
import {$, choose, field, find, form, write} from "./dom.js";
import {newGame, restore, until, visit} from "./game.js";
import {step} from "./keys.js";
import {NO_REQUESTS, state, update} from "./state.js";

/** @import {Game} from "./engine.js" */

export const board = new Board($("#play .frame"));

const solver = find("#solver", HTMLSelectElement);

/**
 * @param {Game} game
 * @param {string[]} solvers
 */
export function drawControls(game, solvers) {
  // A field shows its default, except while it is being typed in.
  field("#board").defaultValue = game.board;
  field("#start").defaultValue = game.start;
  if (solver.length === 0) solver.append(...solvers.map(name => new Option(name, name, name === "search", name === "search")));
  $("#flagging").ariaPressed = String(state.flagging);
  $("#show-odds").ariaPressed = String(state.showsOdds);
  $("#watch").ariaPressed = String(state.watching !== null);
  Object.assign(field("#moment"), {max: game.actions.length, value: state.moment});
  $("#restore").hidden = state.abandoned.length === 0;
  write("#dealt", `Board ${game.board}, seed ${game.seed}`);
}

/**
 * @param {number} cell
 * @param {boolean} flags whether a closed cell gets a flag. An open one is chorded either way.
 */
function click(cell, flags) {
  if (cell < 0 || board.frame.ariaBusy === "true") return;
  update({clicks: [...state.clicks, {cell, flags}], hinting: false, watching: null, cursor: state.cursor < 0 ? -1 : cell});
}

/** The cursor goes to the hinted cell, so no key may act on the one where it was. */
function hint() { update({hinting: true, watching: null, cursor: -1, seek: "advice"}); }

function toggleOdds() { update({showsOdds: !state.showsOdds}); }

/**
 * Reports whether the key has a meaning here. Until the cursor is moved, keys act on the cell that is marked.
 * @param {KeyboardEvent} event
 */
export function press(event) {
  if (event.ctrlKey || event.metaKey) return false;
  const cursor = state.cursor < 0 ? board.cells.findIndex(cell => cell.classList.contains("chosen")) : state.cursor;
  const key = event.key.toLowerCase(), to = step(board, cursor, event.key);
  if (to !== undefined) {
    update({cursor: to, seek: "cursor"});
  } else if (key === " " || key === "enter" || key === "f") {
    if (event.repeat || state.hinting && cursor < 0) return true;
    update({cursor: Math.max(cursor, 0), seek: "cursor"}); // with no cell marked, that is all: the key shows where it would act
    click(cursor, key === "f");
  } else if (key === "p") {
    toggleOdds();
  } else if (key === "?") {
    hint();
  } else {
    return false;
  }
  return true;
}

let lastClicked = -1;

board.grid.onclick = event => {
  const cell = board.cellOf(event), isDouble = event.detail > 1 && cell === lastClicked;
  lastClicked = cell;
  if (state.flagging || !isDouble) click(cell, state.flagging); // the second of a double click would chord
};
board.grid.oncontextmenu = event => {
  event.preventDefault();
  click(board.cellOf(event), true);
};
form("#deal").onsubmit = event => {
  event.preventDefault();
  const [name, start, seed] = ["#board", "#start", "#seed"].map(selector => field(selector).value.trim());
  update({...NO_REQUESTS, dealing: newGame(name, start, seed)});
  board.frame.focus({preventScroll: true});
};
$("#flagging").onclick = () => update({flagging: !state.flagging});
$("#show-odds").onclick = toggleOdds;
$("#hint").onclick = () => {
  hint();
  board.frame.focus({preventScroll: true});
};
$("#watch").onclick = () => {
  const {game, moment, watching} = state;
  update({...NO_REQUESTS, cursor: -1, watching: watching || !game ? null : {game: until(game, moment), solver: solver.value, played: 0}});
};
solver.onchange = () => update({watching: null});
field("#moment").oninput = () => visit(field("#moment").valueAsNumber);
choose("#guesses", before => visit(Number(before)));
$("#restore").onclick = restore;
