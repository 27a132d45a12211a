// The editor's controls, pointer and keys. advice.js draws its board.

import {Board} from "./board.js";
import {$, choose, field, form, menu, showChosen} from "./dom.js";
import {blank, edit, setMines, setSides, study, travel, withCell} from "./edits.js";
import {step} from "./keys.js";
import {state, update} from "./state.js";

export const board = new Board($("#editor .frame"));

export function drawControls() {
  const {position: {width, height, mines}, ignoreFlags, objective} = study();
  // A field shows its default, except while it is being typed in.
  for (const [name, value] of Object.entries({width, height, mines})) field("#" + name).defaultValue = String(value);
  field("#trust").checked = !ignoreFlags;
  showChosen("#objectives", objective);
  showChosen("#tools", state.tool);
  $("#editor").classList.toggle("painting", state.tool !== "");
  $("#undo").ariaDisabled = String(state.past.length === 0);
  $("#redo").ariaDisabled = String(state.undone.length === 0);
}

/** @param {number} cell */
function select(cell) { update({cursor: cell, typed: [], seek: "cursor"}); }

/**
 * Reports whether the key has a meaning here.
 * @param {KeyboardEvent} event
 */
export function press(event) {
  const key = event.key.toUpperCase(), cell = Math.max(state.cursor, 0), {position} = study(), to = step(position, state.cursor, event.key);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "Z" && key !== "Y") return false;
    travel(key === "Z" && !event.shiftKey ? "past" : "undone");
  } else if (to !== undefined) {
    select(to);
  } else if (key === "ESCAPE") {
    update({tool: ""});
  } else if (/^[0-8HF]$/.test(key) || key === "?") {
    // The cursor goes on as in a line of text, so that a position can be typed row by row.
    edit(withCell(cell, key.replace("?", "H")), {cursor: Math.min(cell + 1, position.cells.length - 1), typed: [...state.typed, cell], seek: "cursor"});
  } else if ((key === "BACKSPACE" || key === "DELETE") && state.cursor >= 0) {
    const typed = key === "BACKSPACE" ? state.typed : [], cleared = typed.at(-1) ?? cell;
    edit(withCell(cleared, "H"), {cursor: cleared, typed: typed.slice(0, -1), seek: "cursor"});
  } else {
    return false;
  }
  return true;
}

/** Whether the pointer that is down paints as it moves, and whether it has changed a cell. All its changes are one step. */
const stroke = {drags: false, hasPainted: false};

/** The cell that the pointer went down on, or −1. */
let pressed = -1;

/** @param {number} cell */
function paint(cell) {
  if (!state.tool || study().position.cells[cell] === state.tool) {
    update({cursor: cell, typed: []});
  } else if (stroke.hasPainted) {
    update({study: withCell(cell, state.tool), cursor: cell});
  } else {
    stroke.hasPainted = true;
    edit(withCell(cell, state.tool), {cursor: cell});
  }
}

/**
 * Returns the cell of an event in the position, whose sides the board may not show yet.
 * @param {Event} event
 */
function cellOf(event) {
  const cell = board.cellOf(event), {width, height} = study().position, row = Math.floor(cell / board.width), column = cell % board.width;
  return cell >= 0 && row < height && column < width ? row * width + column : -1;
}

board.frame.onpointerdown = event => {
  board.frame.focus({preventScroll: true}); // which enters a number that was being typed
  pressed = cellOf(event);
  stroke.hasPainted = false;
  stroke.drags = event.pointerType === "mouse" && event.button === 0 && state.tool !== "" && pressed >= 0; // a finger scrolls
  if (stroke.drags) paint(pressed);
};
board.frame.onpointermove = event => {
  stroke.drags &&= event.buttons === 1;
  const cell = stroke.drags && (event.movementX || event.movementY) ? cellOf(event) : -1;
  if (cell >= 0 && cell !== state.cursor) paint(cell);
};
board.frame.onclick = () => {
  if (pressed >= 0 && !stroke.drags) paint(pressed);
  pressed = -1;
};
board.grid.oncontextmenu = event => {
  event.preventDefault();
  const cell = cellOf(event);
  pressed = -1;
  if (cell >= 0) edit(withCell(cell, study().position.cells[cell] === "F" ? "H" : "F"), {cursor: cell});
};

const size = form("#size");
size.onchange = ({target}) => {
  if (target === field("#mines")) setMines(field("#mines").valueAsNumber);
  else setSides(field("#width").valueAsNumber, field("#height").valueAsNumber);
  drawControls();
  size.reset();
};
size.addEventListener("focusout", () => size.reset());
size.onkeydown = ({key}) => {
  if (key === "Escape") size.reset();
  if (key === "Enter") board.frame.focus({preventScroll: true});
};
field("#trust").onchange = () => edit({ignoreFlags: !field("#trust").checked});
choose("#objectives", objective => edit({objective}));
choose("#moves", cell => select(Number(cell)));
$("#show").onclick = () => update({seek: "advice"});
choose("#tools", tool => update({tool}));
menu("#blank", value => {
  blank(value);
  board.frame.focus({preventScroll: true});
});
$("#undo").onclick = () => travel("past");
$("#redo").onclick = () => travel("undone");
