// Keys reach the board wherever the focus is, unless the control that has it has a use for them.

/** @import {Board} from "./board.js" */

/** @type {Record<string, [rows: number, columns: number] | undefined>} */
const STEPS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -Infinity], End: [0, Infinity]};

/**
 * Returns the cell that a key moves the cursor to. Other keys give undefined.
 * @param {{width: number, height: number}} sides
 * @param {number} cursor
 * @param {string} key
 */
export function step({width, height}, cursor, key) {
  const by = STEPS[key];
  if (!by) return undefined;
  const within = (/** @type {number} */ n, /** @type {number} */ side) => Math.min(Math.max(n, 0), side - 1);
  return cursor < 0 ? 0 : within(Math.floor(cursor / width) + by[0], height) * width + within(cursor % width + by[1], width);
}

/** @param {KeyboardEvent} event */
function isTaken({target, key, ctrlKey, metaKey}) {
  if (!(target instanceof HTMLElement) || document.querySelector("dialog[open], :popover-open")) return true;
  if (target.matches("[type=range]")) return key in STEPS;
  if (target.matches("button, [type=checkbox]")) return key === " " || key === "Enter";
  const isUndo = (ctrlKey || metaKey) && /^[yz]$/i.test(key) && target.matches("[type=number]");
  return target.matches("input, select") && key !== "Escape" && !isUndo;
}

/** @param {() => {board: Board, press: (event: KeyboardEvent) => boolean} | undefined} shown gives the mode that is on the page */
export function listenToKeys(shown) {
  const focusBoard = () => shown()?.board.frame.focus({preventScroll: true});
  document.addEventListener("keydown", event => {
    if (event.altKey || isTaken(event)) return;
    if (event.target instanceof HTMLInputElement && event.target.type === "number") focusBoard(); // which enters the number
    if (!shown()?.press(event)) return;
    event.preventDefault();
    focusBoard();
  });

  // A control that was pointed at hands the focus back, or Space would press it again.
  let isPointing = false;
  document.addEventListener("pointerdown", () => { isPointing = true; }, true);
  document.addEventListener("keydown", () => { isPointing = false; }, true);
  for (const [type, controls] of [["click", "button:not([popovertarget])"], ["change", "select, [type=checkbox]"]]) {
    document.addEventListener(type, event => {
      if (isPointing && event.composedPath().some(node => node instanceof Element && node.matches(controls))) focusBoard();
    });
  }
  document.querySelector("dialog")?.addEventListener("close", () => isPointing && focusBoard());
}
