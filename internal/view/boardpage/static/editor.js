import {Advice} from "./advice.js";
import {Board} from "./board.js";
import {$, choice, field, menu, say, step} from "./dom.js";
import {linkCode} from "./saving.js";
import {revealInFrame} from "./shared.js";

/** @import {Look} from "./board.js" */
/** @import {Position} from "./engine.js" */

const MAX_SIDE = 256;

/** The Editor is where a position is entered and analysed. */
export class Editor {
  root = $("#editor");
  board = new Board($("#editor .frame"));
  #advice = new Advice(this.board, () => this.#draw(), cell => this.#select(cell));
  /** @type {Position[]} */
  #past = [];
  /** @type {Position[]} */
  #undone = [];
  #cursor = -1;
  /** The symbol that a click writes, or none. */
  #tool = "";
  #showTool = choice("#tools", tool => this.#take(tool));

  /**
   * @param {Position} position
   * @param {(isStep: boolean) => void} changed told whether Back should undo the change
   */
  constructor(position, changed) {
    this.position = position;
    this.changed = changed;
    this.#take("");
    this.#listenToPointer();
    this.board.frame.onkeydown = event => this.#press(event);
    for (const name of ["#width", "#height", "#mines"]) field(name).onchange = () => this.#resize();
    field("#trust").onchange = () => this.#changed(false);
    menu("#blank", value => this.#blank(value));
    $("#undo").onclick = () => this.#undo(this.#past, this.#undone);
    $("#redo").onclick = () => this.#undo(this.#undone, this.#past);
    document.addEventListener("keydown", event => {
      const key = event.key.toLowerCase(), typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
      if (this.root.hidden || typing || !(event.ctrlKey || event.metaKey) || key !== "z" && key !== "y") return;
      event.preventDefault();
      $(key === "z" && !event.shiftKey ? "#undo" : "#redo").click();
    });
  }

  get address() { return "analysis=" + linkCode(this.position) + (field("#trust").checked ? "" : "&flags=ignore"); }

  /**
   * Replaces the position, in a way that can be undone. The page then shows it.
   * @param {Position} position
   */
  load(position) {
    if (linkCode(position) === linkCode(this.position)) return;
    if (position.width !== this.position.width || position.height !== this.position.height) this.#cursor = -1;
    this.#past.push(this.position);
    this.#undone = [];
    this.position = position;
  }

  show() {
    const {width, height, mines} = this.position;
    for (const [name, value] of Object.entries({width, height, mines})) field("#" + name).valueAsNumber = value;
    $("#undo").ariaDisabled = String(this.#past.length === 0);
    $("#redo").ariaDisabled = String(this.#undone.length === 0);
    this.board.resize(width, height);
    this.#advice.consider({position: this.position, ignoreFlags: !field("#trust").checked}, this.#cursor);
  }

  hide() { this.#advice.stop(); }

  /** @param {boolean} isStep */
  #changed(isStep) {
    say();
    this.show();
    this.changed(isStep);
  }

  /** @param {Position} position */
  #edit(position) {
    this.load(position);
    this.#changed(true);
  }

  /**
   * @param {Position[]} from
   * @param {Position[]} to
   */
  #undo(from, to) {
    const position = from.pop();
    if (!position) return;
    to.push(this.position);
    this.position = position;
    this.#cursor = -1;
    this.#changed(true);
  }

  /** @param {string} value a symbol for every cell, or the width, height and mines */
  #blank(value) {
    const [width, height, mines] = value.length > 1 ? value.split(" ").map(Number) : [this.position.width, this.position.height, this.position.mines];
    this.#edit({width, height, mines: value === "0" ? 0 : mines, cells: (value.length > 1 ? "H" : value).repeat(width * height)});
  }

  #resize() {
    const [width, height, mines] = ["#width", "#height", "#mines"].map(name => field(name).valueAsNumber), old = this.position;
    if (![width, height].every(side => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
      say(`A board has from 1 to ${MAX_SIDE} columns and rows.`, "warning");
    } else if (!Number.isInteger(mines) || mines < 0 || mines >= width * height) {
      say(`A board of ${width} by ${height} has from 0 to ${width * height - 1} mines.`, "warning");
    } else {
      const row = (/** @type {number} */ n) => old.cells.slice(n * old.width, (n + 1) * old.width).slice(0, width).padEnd(width, "H");
      this.#edit({width, height, mines, cells: Array.from({length: height}, (_, n) => row(n)).join("")});
    }
  }

  /**
   * @param {number} cell
   * @param {string} symbol
   */
  #with(cell, symbol) {
    const {cells} = this.position;
    return {...this.position, cells: cells.slice(0, cell) + symbol + cells.slice(cell + 1)};
  }

  /** @param {number} cell */
  #toggleFlag(cell) { this.#edit(this.#with(cell, this.position.cells[cell] === "F" ? "H" : "F")); }

  /** @param {string} tool */
  #take(tool) {
    this.#showTool(this.#tool = tool);
    this.root.classList.toggle("painting", tool !== "");
  }

  /** @param {number} cell */
  #select(cell) {
    this.#advice.select(this.#cursor = cell);
    revealInFrame(this.board.cells[cell]);
  }

  #listenToPointer() {
    const {board} = this;
    // A mouse paints as it is dragged, and that is one step to undo. A finger that is dragged scrolls.
    let stroke = 0, dragged = false;
    const paint = (/** @type {number} */ cell) => {
      this.#cursor = cell;
      if (this.position.cells[cell] === this.#tool) return this.#select(cell);
      if (stroke++ === 0) return this.#edit(this.#with(cell, this.#tool));
      this.position = this.#with(cell, this.#tool);
      return this.#changed(false);
    };
    board.grid.onpointerdown = event => {
      stroke = 0;
      dragged = event.pointerType === "mouse" && event.button === 0 && this.#tool !== "" && board.cellOf(event) >= 0;
      if (dragged) paint(board.cellOf(event));
    };
    board.grid.onpointerover = event => {
      dragged &&= event.buttons === 1;
      if (dragged && board.cellOf(event) >= 0) paint(board.cellOf(event));
    };
    board.grid.onclick = event => {
      const cell = board.cellOf(event);
      if (cell < 0 || dragged) return;
      stroke = 0;
      if (this.#tool) paint(cell);
      else this.#select(cell);
    };
    board.grid.oncontextmenu = event => {
      event.preventDefault();
      if (board.cellOf(event) >= 0) this.#toggleFlag(this.#cursor = board.cellOf(event));
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = ["Backspace", "Delete", "?"].includes(event.key) ? "H" : event.key.toUpperCase();
    const to = step(this.board, this.#cursor, event.key), cell = Math.max(this.#cursor, 0);
    if (to !== undefined) {
      this.#select(to);
    } else if (key === "ESCAPE") {
      this.#take("");
    } else if (/^[0-8HF]$/.test(key)) {
      // The cursor goes on as in a line of text, so that a position can be typed row by row.
      this.#cursor = event.key.length > 1 ? cell : Math.min(cell + 1, this.position.cells.length - 1);
      this.#edit(this.#with(cell, key));
      revealInFrame(this.board.cells[this.#cursor]);
    } else {
      return;
    }
    event.preventDefault();
  }

  #draw() {
    const {odds, patterns, proof, bestCell} = this.#advice, {cells} = this.position;
    /** @type {string[]} */
    const marks = [];
    const marked = {dead: patterns?.dead, fifty: patterns?.fiftyFifties, premise: proof?.clues, clash: odds?.clash, chosen: [bestCell ?? -1], cursor: [this.#cursor]};
    for (const [mark, list] of Object.entries(marked)) list?.forEach(cell => { marks[cell] = `${marks[cell] ?? ""} ${mark}`; });
    this.board.draw(/** @returns {Look} */ cell => {
      const symbol = cells[cell];
      if (symbol !== "H" && symbol !== "F") return {number: Number(symbol), marks: marks[cell]};
      return {risk: odds?.risks[cell], marks: (symbol === "F" ? "flag" : "") + (marks[cell] ?? "")};
    });
  }
}
