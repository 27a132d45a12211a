/**
 * What a cell shows.
 * @typedef {object} Look
 * @property {number} [number] that of an open cell
 * @property {number} [risk] a closed cell's chance of a mine, from 0 to 1
 * @property {string} [marks] classes of board.css, such as "flag" or "chosen"
 */

/**
 * Returns a risk as a whole percentage. Only a certainty reads 0 or 100.
 * @param {number} risk
 */
function wholePercent(risk) {
  const halfUp = 0.5 + 1e-9; // equal risks round alike, whatever their last bits
  return risk % 1 === 0 ? 100 * risk : Math.min(Math.max(Math.floor(100 * risk + halfUp), 1), 99);
}

/**
 * @param {Look} look
 * @returns {[classes: string, text: string]}
 */
function appearance({number, risk, marks = ""}) {
  if (number !== undefined) return [`open n${number} ${marks}`, number ? String(number) : ""];
  if (risk === undefined) return [marks, ""];
  const percent = wholePercent(risk), flagged = marks.includes("flag");
  return [`odds p${percent} ${risk === 1 && !flagged ? "certain " : ""}${marks}`, risk === 1 || flagged ? "" : String(percent)];
}

/** A Board draws cells, which it knows by their index in row-major order. */
export class Board {
  /** @param {HTMLElement} frame the box that it fills, and scrolls in */
  constructor(frame) {
    this.frame = frame;
    this.grid = frame.appendChild(Object.assign(document.createElement("div"), {className: "board"}));
    this.width = this.height = 0;
    /** @type {HTMLElement[]} */
    this.cells = [];
    /** @type {string[]} */
    this.drawn = [];
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    if (width === this.width && height === this.height) return;
    Object.assign(this, {width, height, cells: [], drawn: []});
    const every = Math.max(width, height) > 32 ? 5 : 1, all = document.createDocumentFragment();
    const axis = (/** @type {string} */ className, /** @type {number} */ n) =>
      Object.assign(document.createElement("span"), {className, textContent: n >= 0 && n % every === 0 ? n : "", ariaHidden: "true"});
    all.append(axis("row column", -1), ...Array.from({length: width}, (_, n) => axis("column", n)));
    for (let i = 0; i < width * height; i++) {
      if (i % width === 0) all.append(axis("row", i / width));
      this.cells.push(all.appendChild(document.createElement("div")));
    }
    this.grid.style.setProperty("--columns", String(width));
    this.grid.style.setProperty("--rows", String(height));
    this.grid.replaceChildren(all);
  }

  /**
   * Gives the frame the rest of the window's first screen, if it begins well within that.
   * @param {number} beneath the pixels to leave free
   */
  fit(beneath) {
    const rest = innerHeight - (this.frame.getBoundingClientRect().top + scrollY) - beneath;
    this.frame.style.setProperty("--room", `${Math.floor(rest > innerHeight * 0.45 ? rest : innerHeight * 0.62)}px`);
  }

  /**
   * Touches only what has changed, which keeps a large board quick.
   * @param {(cell: number) => Look} lookOf
   */
  draw(lookOf) {
    this.cells.forEach((cell, i) => {
      const [classes, text] = appearance(lookOf(i));
      if (this.drawn[i] === classes) return;
      this.drawn[i] = cell.className = classes;
      if (cell.textContent !== text) cell.textContent = text;
    });
  }

  /**
   * Returns the cell that an event is about, or −1.
   * @param {Event} event
   */
  cellOf({target}) { return target instanceof HTMLElement ? this.cells.indexOf(target) : -1; }

  /** @param {number} cell */
  place(cell) { return `(${Math.floor(cell / this.width)}, ${cell % this.width})`; }
}
