import {complain, reveal} from "./shared.js";

export {complain, say, sentence} from "./shared.js";

/** @import {Board} from "./board.js" */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}.`);
  return found;
}

/** @param {string} selector */
export const $ = selector => find(selector, HTMLElement);

/** @param {string} selector */
export const field = selector => find(selector, HTMLInputElement);

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(string | Node)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Makes the buttons within an element a choice of one value, and returns the way to set that.
 * @param {string} selector
 * @param {(value: string) => void} chosen
 */
export function choice(selector, chosen) {
  const buttons = $(selector).querySelectorAll("button");
  buttons.forEach(button => { button.onclick = () => chosen(button.value); });
  return (/** @type {string} */ value) => buttons.forEach(button => { button.ariaPressed = String(button.value === value); });
}

/**
 * Makes a select a menu of commands.
 * @param {string} selector
 * @param {(value: string) => void} chosen
 */
export function menu(selector, chosen) {
  const select = find(selector, HTMLSelectElement);
  select.onchange = () => {
    const {value} = select;
    select.value = "";
    if (value) chosen(value);
  };
}

/**
 * Words a share from 0 to 1. It never rounds a doubt to a certainty.
 * @param {number} share
 */
export const percent = share => (share % 1 === 0 ? 100 * share : Math.min(Math.max(100 * share, 0.1), 99.9).toFixed(1)) + "%";

/** A Task is work of which only the latest counts. */
export class Task {
  #controller = new AbortController();

  stop() { this.#controller.abort(); }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  start(work) {
    this.stop();
    this.#controller = new AbortController();
    work(this.#controller.signal).catch(complain);
  }
}

/**
 * Returns the cell that a key moves the cursor to, and scrolls that into view. Other keys give undefined.
 * @param {Board} board
 * @param {number} cursor
 * @param {string} key
 */
export function step(board, cursor, key) {
  const {width, height} = board;
  /** @type {Record<string, [number, number] | undefined>} */
  const steps = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -width], End: [0, width]};
  const by = steps[key];
  if (!by) return undefined;
  const within = (/** @type {number} */ n, /** @type {number} */ side) => Math.min(Math.max(n, 0), side - 1);
  const to = cursor < 0 ? 0 : within(Math.floor(cursor / width) + by[0], height) * width + within(cursor % width + by[1], width);
  reveal(board.cells[to]);
  return to;
}
