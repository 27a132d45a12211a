import {Board} from "./board.js";
import {$, Task, element, field, find, percent, say, step} from "./dom.js";
import {ask} from "./engine.js";
import {revealInFrame} from "./shared.js";

/** @import {Look} from "./board.js" */
/** @import {Game, Guess, Position, Remark, Scene} from "./engine.js" */

const WATCHING_PAUSE = 250;

/** @param {string} selector */
const isOn = selector => $(selector).ariaPressed === "true";

/** Play is a game, which a person or a solver plays, and its review. */
export class Play {
  root = $("#play");
  board = new Board($("#play .frame"));
  /** @type {Game} */
  #game = dealt();
  /** How many of the actions are shown. An action from an earlier moment replaces those after it. */
  #moment = 0;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {number[]} */
  #risks = [];
  /** @type {Remark | undefined} */
  #remark;
  #cursor = -1;
  #dealing = new Task();
  #showing = new Task();
  #advising = new Task();
  #reviewing = new Task();
  #reviewed = false;

  /**
   * @param {(isStep: boolean) => void} changed told whether Back should undo the change
   * @param {(position: Position) => void} analyse
   */
  constructor(changed, analyse) {
    this.changed = changed;
    const {board} = this;
    board.grid.onclick = event => this.#click(board.cellOf(event), isOn("#flagging"));
    board.grid.oncontextmenu = event => {
      event.preventDefault();
      this.#click(board.cellOf(event), true);
    };
    board.frame.onkeydown = event => this.#press(event);
    $("#deal").onsubmit = event => {
      event.preventDefault();
      this.#dealing.start(signal => this.#deal(dealt(), signal));
    };
    $("#flagging").onclick = () => { $("#flagging").ariaPressed = String(!isOn("#flagging")); };
    $("#show-odds").onclick = () => {
      $("#show-odds").ariaPressed = String(!isOn("#show-odds"));
      this.show();
    };
    $("#hint").onclick = () => this.#scene?.outcome || this.#advising.start(signal => this.#hint(signal));
    $("#watch").onclick = () => isOn("#watch") ? this.#advising.stop() : this.#advising.start(signal => this.#watch(signal));
    field("#moment").oninput = () => this.#visit(field("#moment").valueAsNumber);
    $("#analyse").onclick = () => this.#scene && analyse(this.#scene.position);
  }

  get position() { return this.#scene?.position; }

  get address() {
    const {board, start, seed, actions} = this.#game;
    const words = {board, start, seed, moves: actions.join("."), at: this.#moment < actions.length ? String(this.#moment) : ""};
    return String(new URLSearchParams(Object.entries(words).filter(([, value]) => value)));
  }

  /**
   * Takes the game of an address, if the engine does. The page then shows it.
   * @param {URLSearchParams} address
   */
  async load(address) {
    const [board, start, seed, moves, at] = ["board", "start", "seed", "moves", "at"].map(key => address.get(key) ?? "");
    if (!/^(-?\d{1,6}(\.|$))*$/.test(moves) || !/^\d*$/.test(at)) throw new Error("the link's moves are damaged: copy all of it again");
    const game = {board, start, seed, actions: moves.split(".").filter(Boolean).map(Number)};
    await ask("play", game);
    field("#board").value = board;
    field("#start").value = start;
    this.#begin(game, Math.min(at ? Number(at) : Infinity, game.actions.length));
  }

  show() {
    const game = this.#shown;
    Object.assign(field("#moment"), {max: this.#game.actions.length, value: this.#moment});
    $("#dealt").textContent = `Board ${game.board}, seed ${game.seed}`;
    this.#showing.start(async signal => {
      const scene = this.#scene = await ask("play", game, signal), weigh = !scene.outcome && (isOn("#show-odds") || this.#reviewed);
      if (!weigh || scene.position.cells.length !== this.#risks.length) this.#risks = [];
      this.#draw();
      if (scene.outcome && !this.#reviewed) this.#reviewing.start(reviewing => this.#review(game, reviewing));
      if (weigh) {
        this.#risks = (await ask("odds", {game}, signal)).risks;
        this.#draw();
      }
    });
  }

  hide() { this.#advising.stop(); }

  get #shown() { return {...this.#game, actions: this.#game.actions.slice(0, this.#moment)}; }

  /**
   * @param {Game} game
   * @param {number} moment
   */
  #begin(game, moment) {
    this.#game = game;
    this.#moment = moment;
    this.#remark = undefined;
    this.#reviewing.stop();
    this.#reviewed = false;
    $("#review").hidden = true;
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #deal(game, signal) {
    await ask("play", game, signal); // one that is refused leaves the game that is there
    say();
    this.#advising.stop();
    this.#begin(game, 0);
    this.#cursor = -1;
    this.show();
    this.changed(true);
  }

  /** @param {number[]} actions */
  #act(actions) {
    const game = this.#shown;
    game.actions = game.actions.concat(actions);
    this.#begin(game, game.actions.length);
    this.show();
    this.changed(false);
  }

  /**
   * @param {number} cell
   * @param {boolean} flags whether a closed cell gets a flag. An open one is chorded either way.
   */
  #click(cell, flags) {
    if (cell < 0 || !this.#scene || this.#scene.outcome) return;
    say();
    this.#advising.stop();
    if (this.#cursor >= 0) this.#cursor = cell;
    this.#act([flags && /[HF]/.test(this.#scene.position.cells[cell]) ? ~cell : cell]);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase(), to = step(this.board, this.#cursor, event.key);
    if (to !== undefined) this.#cursor = to;
    else if (key === " " || key === "enter" || key === "f") this.#click(this.#cursor = Math.max(this.#cursor, 0), key === "f");
    else if (key === "p" || key === "?") $(key === "p" ? "#show-odds" : "#hint").click();
    else return;
    event.preventDefault();
    this.#draw();
  }

  /**
   * @param {number} moment
   * @param {Guess} [guess] the one that was made then
   */
  #visit(moment, guess) {
    this.#advising.stop();
    this.#moment = moment;
    this.#remark = guess && {cell: guess.cell, text: guess.text, clues: []};
    this.show();
    this.changed(false);
  }

  /** @param {AbortSignal} signal */
  async #hint(signal) {
    $("#remark").textContent = "Thinking…";
    this.#remark = await ask("hint", this.#shown, signal);
    if (this.#cursor >= 0) this.#cursor = this.#remark.cell;
    this.#draw();
  }

  /** @param {AbortSignal} signal */
  async #watch(signal) {
    const end = () => { $("#watch").ariaPressed = "false"; };
    signal.onabort = end;
    $("#watch").ariaPressed = "true";
    try {
      for (const actions of await ask("watch", {game: this.#shown, solver: find("#solver", HTMLSelectElement).value}, signal)) {
        this.#act(actions);
        await new Promise(resolve => setTimeout(resolve, WATCHING_PAUSE));
        signal.throwIfAborted();
      }
    } finally {
      if (!signal.aborted) end();
    }
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #review(game, signal) {
    this.#reviewed = true;
    const {summary, guesses} = await ask("review", game, signal), costs = guesses.map(() => element("b", "…"));
    $("#risks").textContent = summary;
    $("#guesses").replaceChildren(...guesses.map((guess, n) =>
      element("li", Object.assign(element("button", guess.text, costs[n]), {value: guess.before, onclick: () => this.#visit(guess.before, guess)}))));
    $("#review").hidden = false;
    for (const [n, {before, cell}] of guesses.entries()) {
      costs[n].textContent = await ask("cost", {game: {...game, actions: game.actions.slice(0, before)}, cell}, signal);
    }
  }

  #draw() {
    if (!this.#scene) return;
    const {position, moves, guaranteed, forced, outcome, last} = this.#scene, {cells} = position, remark = this.#remark, {board} = this;
    const mines = new Set(this.#scene.mines), clues = new Set(remark?.clues), chosen = outcome === "mine" ? last : remark?.cell ?? guaranteed;
    board.resize(position.width, position.height);
    board.draw(/** @returns {Look} */ cell => {
      const symbol = cells[cell], marks = (cell === chosen ? " chosen" : "") + (clues.has(cell) ? " premise" : "") + (cell === this.#cursor ? " cursor" : "");
      if (symbol !== "H" && symbol !== "F") return {number: Number(symbol), marks};
      if (symbol === "F" || outcome === "win") return {marks: (outcome && !mines.has(cell) ? "flag wrong" : "flag") + marks};
      return {risk: this.#risks[cell], marks: (mines.has(cell) ? "mine" : "") + marks};
    });
    revealInFrame(board.cells[chosen]);

    $("#counter").textContent = `Mines left: ${outcome === "win" ? 0 : position.mines - cells.replace(/[^F]/g, "").length}`;
    $("#outcome").textContent = {win: "You won!", mine: `Lost: a mine at ${board.place(last)}`}[outcome] ?? `Move ${moves + 1}`;
    $("#remark").textContent = remark?.text ?? (guaranteed >= 0 ? `The marked cell, ${board.place(guaranteed)}, is safe.${forced ? " Any first click opens it." : ""}` : "");
    $("#guesses").querySelectorAll("button").forEach(button => { button.ariaCurrent = String(Number(button.value) === this.#moment); });
    const symbol = cells[this.#cursor], risk = this.#risks[this.#cursor];
    const shows = {H: risk === undefined ? "closed" : `${percent(risk)} a mine`, F: "flagged"}[symbol] ?? `a ${symbol}`;
    $("#cursor").textContent = symbol ? `${board.place(this.#cursor)} is ${shows}.` : "";
  }
}

/** @returns {Game} the new game that the form asks for */
function dealt() {
  const [board, start, seed] = ["#board", "#start", "#seed"].map(name => field(name).value.trim());
  return {board, start, seed: seed || String(1 + Math.floor(Math.random() * 1e9)), actions: []};
}
