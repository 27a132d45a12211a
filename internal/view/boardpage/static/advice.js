import {$, Task, choice, element, percent, sentence} from "./dom.js";
import {ask} from "./engine.js";

/** @import {Board} from "./board.js" */
/** @import {Move, Odds, Patterns, Position, Remark} from "./engine.js" */

// Each round plays more games than the last, until one is slow.
const GROWTH = 4, MOST_GAMES = 20_000, SLOW_ROUND = 2500;

/** A Valuation is of the best moves, or of one cell. */
class Valuation {
  /** @type {Move[] | undefined} */
  moves;
  games = 0;
  final = false;

  /** @param {(games: number) => Promise<Move[]>} value */
  async sharpen(value) {
    const began = performance.now();
    this.moves = await value(Math.min(GROWTH * this.games, MOST_GAMES));
    this.games = Math.max(0, ...this.moves.map(move => move.games));
    this.final = this.games === 0 || this.games === MOST_GAMES || performance.now() - began > SLOW_ROUND;
  }
}

/** Advice is all that the engine says of the editor's position. It comes piece by piece, the odds first. */
export class Advice {
  /** @type {{position: Position, ignoreFlags: boolean} | undefined} */
  #subject;
  #objective = "win";
  #cell = -1;
  #weighing = new Task();
  #thinking = new Task();
  #weighed = false;
  #best = new Valuation();
  #own = new Valuation();

  /**
   * Those of the position before, until this one is weighed, so that the board does not flicker.
   * @type {Odds | undefined}
   */
  odds;
  /** @type {Patterns | undefined} */
  patterns;
  /** @type {Remark | undefined} */
  proof;

  /**
   * @param {Board} board
   * @param {() => void} redraw
   * @param {(cell: number) => void} pick
   */
  constructor(board, redraw, pick) {
    this.board = board;
    this.redraw = redraw;
    this.pick = pick;
    this.showObjective = choice("#objectives", objective => {
      this.#objective = objective;
      this.#best = new Valuation();
      this.select(this.#cell);
    });
  }

  get bestCell() { return this.#best.moves?.[0]?.cell; }

  stop() {
    this.#weighing.stop();
    this.#thinking.stop();
  }

  /**
   * @param {{position: Position, ignoreFlags: boolean}} subject
   * @param {number} cell the selected one, or −1
   */
  consider(subject, cell) {
    if (subject.position.width !== this.#subject?.position.width || subject.position.height !== this.#subject.position.height) this.odds = undefined;
    this.#subject = subject;
    this.#weighed = false;
    this.#best = new Valuation();
    this.patterns = undefined;
    this.select(cell);
    this.#weighing.start(async signal => {
      try {
        this.odds = await ask("odds", subject, signal);
        this.#weighed = true;
      } catch (error) {
        if (!signal.aborted) this.odds = undefined;
        throw error;
      } finally {
        if (!signal.aborted) this.select(this.#cell);
      }
    });
  }

  /** @param {number} cell */
  select(cell) {
    this.#cell = cell;
    this.#own = new Valuation();
    this.proof = undefined;
    this.#thinking.stop();
    this.#show();
    if (this.#weighed && this.odds?.risks.length) this.#thinking.start(signal => this.#think(signal));
  }

  /** The selected cell's risk, if it is closed and that is known. */
  get #risk() {
    return this.#weighed && /[HF]/.test(this.#subject?.position.cells[this.#cell] ?? "") ? this.odds?.risks[this.#cell] : undefined;
  }

  /** @param {AbortSignal} signal */
  async #think(signal) {
    const subject = this.#subject, cell = this.#cell, objective = this.#objective, risk = this.#risk, best = this.#best, own = this.#own;
    if (!subject) return;
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve))); // the odds are painted before this takes the processor
    signal.throwIfAborted();
    if (risk === 0 || risk === 1) {
      this.proof = await ask("proof", {...subject, cell}, signal);
      this.#show();
    }
    this.patterns ??= await ask("patterns", subject, signal);
    for (;;) {
      this.#show();
      own.final ||= risk === undefined || risk === 1 || (best.moves?.some(move => move.cell === cell) ?? false);
      if (best.final && own.final) return;
      if (own.final || !best.final && best.games <= own.games) await best.sharpen(games => ask("moves", {...subject, objective, games}, signal));
      else await own.sharpen(games => ask("moves", {...subject, objective, games, cell}, signal));
    }
  }

  #show() {
    const {odds, patterns} = this, solvable = Boolean(odds?.risks.length);
    Object.assign($("#summary"), {textContent: odds ? sentence(odds.summary) : "No odds yet.", className: odds && !solvable ? "warning" : ""});
    $("#summary").ariaBusy = String(!this.#weighed);
    $("#patterns").textContent = solvable ? `Dead cells: ${patterns?.dead.length ?? "…"}. Cells in 50/50s: ${patterns?.fiftyFifties.length ?? "…"}.` : "";
    this.#showMoves(solvable);
    this.#showCell();
    this.redraw();
  }

  /** @param {boolean} solvable */
  #showMoves(solvable) {
    const {moves, games, final} = this.#best, table = $("#moves"), rows = $("#moves tbody");
    this.showObjective(this.#objective);
    $("#worth").textContent = this.#objective === "win" ? "Wins" : "Opens";
    table.hidden = !solvable || moves?.length === 0;
    table.ariaBusy = String(!moves);
    if (moves) {
      const focused = Array.from(rows.children).findIndex(row => row.contains(document.activeElement));
      rows.replaceChildren(...moves.map(move => element("tr", ...[
        Object.assign(element("button", this.board.place(move.cell)), {onclick: () => this.pick(move.cell)}),
        percent(move.risk), move.proved || move.games ? percent(move.value) : "?", move.proved ? "proved" : interval(move),
      ].map(content => element("td", content)))));
      rows.children[focused]?.querySelector("button")?.focus();
    }
    let basis = "Perfect play gets these values.";
    if (!solvable) basis = "These need odds.";
    else if (!moves) basis = "Thinking…";
    else if (moves.length === 0) basis = "The game is won.";
    else if (games) basis = `Estimated from ${games.toLocaleString("en")} quick games${final ? "" : ", and sharpening"}. Perfect play gets no less.`;
    else if (!moves[0].proved) basis = "The position is too tangled to play out.";
    if (moves && this.patterns?.fiftyFifties.includes(moves[0]?.cell)) basis += " The 50/50 has to be guessed in any case.";
    $("#basis").textContent = basis;
  }

  #showCell() {
    const cell = this.#cell, symbol = this.#subject?.position.cells[cell], risk = this.#risk;
    $("#cell-name").textContent = symbol ? `Cell ${this.board.place(cell)}` : "Cell";
    let words = "Click a cell for its odds, its proof and its value as a move.";
    if (risk !== undefined) words = this.proof?.text ?? `Its chance of a mine is ${percent(risk)}.`;
    else if (symbol) words = {H: "It is closed.", F: "It has a flag."}[symbol] ?? `It shows a ${symbol}.`;
    if (this.patterns?.dead.includes(cell)) words += " It is dead.";
    if (this.patterns?.fiftyFifties.includes(cell)) words += " It is part of a 50/50.";
    $("#cell-risk").textContent = words;
    const move = this.#best.moves?.find(other => other.cell === cell) ?? this.#own.moves?.[0];
    const gain = this.#objective === "win" ? "of games are won" : "of the safe cells get opened";
    $("#cell-value").textContent = move?.proved || move?.games ? `After it, ${percent(move.value)} ${gain} (${move.proved ? "proved" : "95% interval " + interval(move)}).` : "";
  }
}

/** @param {Move} move */
function interval({low, high}) { return `${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}`; }
