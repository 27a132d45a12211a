// The replay's script. The page holds it after those that it imports, and without these lines.
import {Board} from "./board.js";
import {reveal, revealInFrame} from "./shared.js";

/** @import {Look} from "./board.js" */

// These types are those of replay.go, which explains them.
/** @typedef {{moment: number, step: number, cell: string, risk: string, lowest: string, remark: string, caption: string, blunder: boolean, counted: boolean, safest?: number[], common: number, changes: number[]}} Guess */
/** @typedef {{label: string, short: string, layout: string, result: string, ending: string, outcome: string, stem: string, moves: number[], opens: number[], fatal: number, guaranteed: number[], startLine: string, guesses: Guess[]}} Game */
/** @typedef {{title: string, summary: string, warnings: string[], verdict: string, height: number, width: number, mines: number, games: Game[], steps: number[][], stops: number[], parting: number, first: number}} Timeline */

// Probabilities come in hundredths of a percent.
const CERTAIN = 10000, COMMON = -1;

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const $ = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * @param {string} className
 * @param {string} textContent
 */
const paragraph = (className, textContent) => Object.assign(document.createElement("p"), {className, textContent});

/** @type {{shows: Timeline[], analyser: string, defaultAnalyser: string}} */
const data = JSON.parse($("#data").textContent);

const slider = /** @type {HTMLInputElement} */ ($("#slider"));
const analyserField = /** @type {HTMLInputElement} */ ($("#analyser"));
const menu = /** @type {HTMLSelectElement} */ ($("#shows"));

/** A Panel draws one game of a timeline. */
class Panel {
  moment = 0;
  pointed = -1;
  /** @type {Int16Array | null} */
  odds = null;

  /**
   * @param {Timeline} timeline
   * @param {Game} game
   */
  constructor(timeline, game) {
    this.timeline = timeline;
    this.game = game;
    this.root = $("section", document.importNode(/** @type {HTMLTemplateElement} */ ($("template")).content, true));
    Object.assign($("h2", this.root), {textContent: game.short, title: game.label});
    $(".label", this.root).textContent = game.label;
    $(".result", this.root).textContent = game.result;
    $(".save", this.root).onclick = () => this.save();

    this.board = new Board($(".frame", this.root));
    this.board.resize(timeline.width, timeline.height);
    this.board.grid.onmouseover = event => this.point(this.board.cellOf(event));
    this.rows = game.guesses.map(guess => {
      const row = /** @type {HTMLTableSectionElement} */ ($("tbody", this.root)).insertRow();
      for (const text of [String(guess.moment + 1), guess.cell, guess.risk, guess.lowest, guess.remark]) {
        row.insertCell().textContent = text;
      }
      row.classList.toggle("blunder", guess.blunder);
      row.onclick = () => go(guess.step);
      return row;
    });
    if (game.guesses.length === 0) {
      $(".list", this.root).replaceChildren(paragraph("note", "It made no guess."));
    }
  }

  get ended() { return this.moment === this.game.moves.length; }

  get chosen() { return this.ended ? this.game.fatal : this.game.moves[this.moment]; }

  /** @param {number} cell */
  isOpen(cell) { return this.game.opens[cell] > 0 && this.game.opens[cell] <= this.moment; }

  /** @param {number} cell */
  point(cell) {
    this.pointed = cell;
    if (cell < 0) return;
    const risk = this.odds && !this.isOpen(cell) ? `: ${this.odds[cell] / 100}% a mine` : "";
    this.board.cells[cell].title = this.board.place(cell) + risk;
  }

  /**
   * Adds up the changes as far as the n-th guess.
   * @param {number} n
   */
  oddsBefore(n) {
    const odds = new Int16Array(this.board.cells.length).fill(COMMON);
    for (const {changes} of this.game.guesses.slice(0, n + 1)) {
      for (let k = 0, cell = 0; k < changes.length; k += 2) {
        cell += changes[k];
        odds[cell] = changes[k + 1];
      }
    }
    return odds.map(value => value === COMMON ? this.game.guesses[n].common : value);
  }

  /** @param {number} moment */
  draw(moment) {
    this.moment = moment;
    const {game, chosen, board} = this, n = game.guesses.findIndex(guess => guess.moment === moment), guess = game.guesses[n];
    this.odds = guess?.counted ? this.oddsBefore(n) : null;
    const safest = new Set(guess?.safest);
    board.draw(cell => {
      const look = this.look(cell);
      return {...look, marks: (look.marks ?? "") + (cell === chosen ? " chosen" : "") + (safest.has(cell) ? " safest" : "")};
    });
    this.point(this.pointed);
    const analyser = analyserAddress(), link = /** @type {HTMLAnchorElement} */ ($(".analyse", this.root));
    link.href = analyser ? analyser.href + "#text=" + encodeURIComponent(this.mineFile()) : "";
    link.onclick = () => {
      if (!analyser) analyserField.focus();
      return analyser !== null;
    };

    const move = this.ended ? "" : `move ${moment + 1} of ${game.moves.length}, `, opened = game.opens.filter((_, cell) => this.isOpen(cell)).length;
    $(".outcome", this.root).textContent = this.ended ? game.outcome : "";
    $(".progress", this.root).textContent = `${move}${opened} open`;
    const caption = $(".caption", this.root);
    caption.textContent = this.ended ? game.ending : guess?.caption ?? `${board.place(chosen)} is safe`;
    caption.classList.toggle("blunder", guess?.blunder ?? false);
    board.frame.ariaLabel = caption.textContent;
    this.rows.forEach((row, k) => { row.ariaCurrent = String(k === n); });
    revealInFrame(board.cells[chosen]);
    revealInFrame(this.rows[n]);
  }

  /**
   * @param {number} cell
   * @returns {Look}
   */
  look(cell) {
    const symbol = this.game.layout[cell];
    if (this.isOpen(cell)) return {number: Number(symbol)};
    return this.odds ? {risk: this.odds[cell] / CERTAIN} : {marks: this.ended && symbol === "*" ? "mine" : ""};
  }

  mineFile() {
    const {height, width, mines} = this.timeline, {layout, guaranteed, startLine} = this.game;
    let text = `${width}x${height}x${mines}\n`;
    for (let cell = 0; cell < layout.length; cell++) {
      text += (this.isOpen(cell) ? layout[cell] : "H") + (cell % width === width - 1 ? "\n" : "");
    }
    return guaranteed.every(cell => this.isOpen(cell)) ? text : text + startLine;
  }

  save() {
    const link = document.createElement("a");
    link.href = "data:application/octet-stream," + encodeURIComponent(this.mineFile());
    link.download = `${this.game.stem}-${this.ended ? "end" : "move" + (this.moment + 1)}.mine`;
    link.click();
  }
}

/** Returns the web address in the field, which may be just HOST:PORT, or null if there is none. */
function analyserAddress() {
  const text = analyserField.value.trim().replace(/#.*/, "") || data.analyser;
  const address = URL.parse(text.includes("://") ? text : "http://" + text);
  return address && /^https?:$/.test(address.protocol) ? address : null;
}

let timeline = data.shows[0], step = 0;

/** @type {Panel[]} */
let panels = [];

/**
 * Each button leads to a step, or to none.
 * @type {Record<string, () => number>}
 */
const targets = {
  "start": () => 0,
  "previous-guess": () => timeline.stops.findLast(stop => stop < step) ?? 0,
  "back": () => step - 1,
  "forward": () => step + 1,
  "next-guess": () => timeline.stops.find(stop => stop > step) ?? timeline.steps.length - 1,
  "end": () => timeline.steps.length - 1,
  "parting": () => timeline.parting,
};

/** @type {Record<string, string>} */
const keys = {
  Home: "start", p: "previous-guess", ArrowLeft: "back", ArrowRight: "forward", n: "next-guess", End: "end", d: "parting",
};

function draw() {
  slider.valueAsNumber = step;
  panels.forEach((panel, i) => panel.draw(timeline.steps[step][i]));
  for (const [id, target] of Object.entries(targets)) {
    $("#" + id).ariaDisabled = String(!timeline.steps[target()] || target() === step);
  }
  const analyser = analyserAddress(), listen = analyser?.href === data.defaultAnalyser ? "" : " --listen " + analyser?.host;
  $("#bad-address").hidden = analyser !== null;
  $("#serve").hidden = analyser?.protocol !== "http:" || !analyser.port;
  $("#serve code").textContent = "sweeplab web" + listen;
}

/** @param {number} to */
function go(to) {
  if (!timeline.steps[to]) return;
  step = to;
  draw();
  panels.forEach(panel => reveal($(".play", panel.root)));
  remember();
}

let retry = 0;

/** Browsers refuse or ignore changes of the address that come too fast, so the last is tried again. */
function remember() {
  const address = `#game=${data.shows.indexOf(timeline) + 1}&step=${step}`;
  clearTimeout(retry);
  try {
    history.replaceState(null, "", address);
  } finally {
    if (location.hash !== address) retry = setTimeout(remember, 1000);
  }
}

function follow() {
  const address = new URLSearchParams(location.hash.slice(1)), n = Number(address.get("game")) - 1;
  load(data.shows[n] ? n : 0, address.get("step") ?? "");
}

/** Shares out the window's first screen among the boards. If that leaves them too little, the header scrolls away. */
function fit() {
  const least = 150, beneath = 6, root = document.documentElement;
  const frames = panels.map(panel => panel.board.frame.getBoundingClientRect()), first = frames[0], last = frames[frames.length - 1];
  const rows = first.left === last.left ? frames.length : 1;
  const free = root.clientHeight - beneath - (last.bottom + scrollY - rows * last.height);
  const header = $("header").getBoundingClientRect().bottom + scrollY;
  $("main").style.setProperty("--room", `${Math.floor((free < rows * least ? free + header : free) / rows)}px`);
  root.style.scrollPaddingTop = `${$("nav").offsetHeight}px`;
}

/**
 * @param {number} n
 * @param {string} at the step, if it is one
 */
function load(n, at = "") {
  timeline = data.shows[n];
  step = /^\d+$/.test(at) && timeline.steps[Number(at)] ? Number(at) : timeline.first;
  menu.selectedIndex = n;
  slider.max = String(timeline.steps.length - 1);
  $("h1").textContent = timeline.title;
  $("#warnings").replaceChildren(...timeline.warnings.map(text => paragraph("warning", text)));
  $(".verdict").textContent = timeline.verdict;
  $("#parting").hidden = timeline.parting < 0;
  panels = timeline.games.map(game => new Panel(timeline, game));
  $("main").style.setProperty("--columns", String(timeline.width + 1));
  $("main").classList.toggle("two", panels.length === 2);
  $("main").replaceChildren($("#about"), ...panels.map(panel => panel.root));
  fit();
  draw();
  remember();
}

for (const [id, target] of Object.entries(targets)) {
  $("#" + id).onclick = () => go(target());
}
slider.oninput = () => go(slider.valueAsNumber);
analyserField.value = data.analyser;
analyserField.oninput = draw;
menu.append(...data.shows.map(({summary}) => new Option(summary)));
menu.hidden = data.shows.length === 1;
menu.onchange = () => {
  history.pushState(null, "");
  load(menu.selectedIndex);
};
addEventListener("popstate", follow);
addEventListener("resize", () => {
  fit();
  draw();
});
document.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === analyserField) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "s") {
    event.preventDefault();
    if (!event.repeat) panels[event.shiftKey ? panels.length - 1 : 0].save();
  } else if (keys[key]) {
    event.preventDefault();
    go(targets[keys[key]]());
  }
};
follow();
