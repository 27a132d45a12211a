// Draws all that the engine says of the editor's position. It comes piece by piece, the odds first.

import {isPending, lingers, need} from "./answers.js";
import {$, element, percent, showList, write} from "./dom.js";
import {board} from "./editor.js";
import {study} from "./edits.js";
import {reveal, revealInFrame, sentence} from "./shared.js";
import {state, update} from "./state.js";

/** @import {Reply} from "./answers.js" */
/** @import {Look} from "./board.js" */
/** @import {Move, Odds, Patterns, Remark, Subject} from "./engine.js" */

/** How long the last picture is only dimmed. To blank a large board and shade it again would hold up its odds. */
const PATIENCE = 500;

/** @typedef {{moves?: Move[], sharpens: boolean, error?: string}} Valuation */

/**
 * Returns the last round that has come. The engine says how many games the next one plays, so no clock has a say.
 * @param {Subject & {objective: string, cell?: number}} question
 * @returns {Valuation}
 */
function valuation(question) {
  let moves, games = 0;
  do {
    const {answer, error} = need("moves", {...question, games});
    if (!answer) return {moves, sharpens: !error, error};
    moves = answer.moves;
    games = answer.next;
  } while (games);
  return {moves, sharpens: false};
}

export function drawAdvice() {
  const {position, ignoreFlags, objective} = study(), subject = {position, ignoreFlags}, cell = state.cursor;
  const odds = need("odds", subject), isSolvable = Boolean(odds.answer?.risks.length);
  $("#summary").ariaBusy = String(isPending(odds));
  const isStale = lingers(isPending(odds), PATIENCE) && board.width === position.width && board.height === position.height;
  $("#editor").classList.toggle("stale", isStale);
  if (isStale) return;

  const risk = /[HF]/.test(position.cells[cell] ?? "") ? odds.answer?.risks[cell] : undefined;
  const proof = risk === 0 || risk === 1 ? need("proof", {...subject, cell}).answer : undefined;
  const patterns = isSolvable ? need("patterns", subject) : undefined;
  const best = isSolvable ? valuation({...subject, objective}) : undefined;
  let move = best?.moves?.find(listed => listed.cell === cell);
  if (!move && best?.moves?.length && risk !== undefined && risk < 1) move = valuation({...subject, objective, cell}).moves?.[0];

  drawBoard(odds.answer, patterns?.answer, proof, best?.moves?.[0]);
  drawSummary(odds, patterns);
  drawMoves(best, patterns?.answer);
  drawCell(risk, proof, patterns?.answer, move);
  seek(odds.answer?.clash ?? [], best?.moves?.[0]);
}

/**
 * Brings into view what the state asks for. The best move comes in its own time, so it never moves the window.
 * @param {number[]} clash
 * @param {Move | undefined} best
 */
function seek(clash, best) {
  $("#show").hidden = !best && clash.length === 0;
  write("#show", best ? `Best move: ${board.place(best.cell)}` : "Show the clash");
  if (state.seek === "cursor") reveal(board.cells[state.cursor]);
  else if (state.seek && clash.length) [$("#summary"), board.cells[Math.max(...clash)], board.cells[Math.min(...clash)]].forEach(reveal);
  else if (state.seek && best) revealInFrame(board.cells[best.cell]);
  else return;
  update({seek: ""});
}

/**
 * @param {Odds | undefined} odds
 * @param {Patterns | undefined} patterns
 * @param {Remark | undefined} proof
 * @param {Move | undefined} best
 */
function drawBoard(odds, patterns, proof, best) {
  const {width, height, cells} = study().position;
  const marked = {dead: patterns?.dead, fifty: patterns?.fiftyFifties, premise: proof?.clues, clash: odds?.clash, chosen: best && [best.cell], cursor: [state.cursor]};
  /** @type {string[]} */
  const marks = [];
  for (const [mark, list] of Object.entries(marked)) list?.forEach(cell => { marks[cell] = `${marks[cell] ?? ""} ${mark}`; });
  board.resize(width, height);
  board.draw(/** @returns {Look} */ cell => {
    const symbol = cells[cell];
    if (symbol !== "H" && symbol !== "F") return {number: Number(symbol), marks: marks[cell]};
    return {risk: odds?.risks[cell], marks: (symbol === "F" ? "flag" : "") + (marks[cell] ?? "")};
  });
}

/**
 * @param {Reply<Odds>} odds
 * @param {Reply<Patterns> | undefined} patterns
 */
function drawSummary(odds, patterns) {
  let summary = "No odds yet: they are being worked out.";
  if (odds.answer) summary = sentence(odds.answer.summary);
  if (odds.error) summary = "No odds: the engine gave none. Your next click or key asks again.";
  write("#summary", summary);
  $("#summary").className = patterns || isPending(odds) ? "" : "warning";
  const unknown = patterns?.error ? "unknown" : "…", found = patterns?.answer;
  write("#patterns", patterns ? `Dead cells: ${found?.dead.length ?? unknown}. Cells in 50/50s: ${found?.fiftyFifties.length ?? unknown}.` : "");
}

/**
 * @param {Valuation | undefined} best
 * @param {Patterns | undefined} patterns
 */
function drawMoves(best, patterns) {
  const moves = best?.moves ?? [];
  write("#worth", study().objective === "win" ? "Wins" : "Opens");
  $("#listing").hidden = !best || best.moves?.length === 0;
  showList("#moves tbody", moves.map(move => element("tr", ...[
    Object.assign(element("button", board.place(move.cell)), {value: move.cell}),
    percent(move.risk), move.proved || move.games ? percent(move.value) : "?", move.proved ? "proved" : interval(move), move.verdict,
  ].map(content => element("td", content)))));
  const hasToBeGuessed = patterns?.fiftyFifties.includes(moves[0]?.cell);
  write("#basis", basis(best) + (hasToBeGuessed ? " The 50/50 has to be guessed in any case." : ""));
}

/** @param {Valuation | undefined} best */
function basis(best) {
  if (!best) return "These need odds.";
  const {moves, sharpens, error} = best;
  if (!moves) return error ? "The engine gave none. Your next click or key asks again." : "Thinking…";
  if (moves.length === 0) return "The game is won.";
  const games = Math.max(...moves.map(move => move.games));
  if (games) return `Estimated with 95% intervals from ${games.toLocaleString("en")} quick games${sharpens ? ", and sharpening" : ""}. Perfect play gets no less.`;
  return moves[0].proved ? "Perfect play gets these values." : "The position is too tangled to play out.";
}

/**
 * @param {number | undefined} risk
 * @param {Remark | undefined} proof
 * @param {Patterns | undefined} patterns
 * @param {Move | undefined} move
 */
function drawCell(risk, proof, patterns, move) {
  const cell = state.cursor, symbol = study().position.cells[cell];
  $("#cell").classList.toggle("unpicked", !symbol);
  write("#cell-name", symbol ? `Cell ${board.place(cell)}` : "Cell");
  let words = "Pick a cell for its odds, its proof and its value as a move.";
  if (risk !== undefined) words = proof?.text ?? `Its chance of a mine is ${percent(risk)}.`;
  else if (symbol) words = {H: "It is closed.", F: "It has a flag."}[symbol] ?? `It shows a ${symbol}.`;
  if (patterns?.dead.includes(cell)) words += " It is dead.";
  if (patterns?.fiftyFifties.includes(cell)) words += " It is part of a 50/50.";
  write("#cell-risk", words);
  const gain = study().objective === "win" ? "of games are won" : "of the safe cells get opened";
  const verdict = {"": "", tied: " It is tied with the first move.", worse: " It is worse than the first move.", better: " It is better than the first move."};
  write("#cell-value", move?.proved || move?.games
    ? `After it, ${percent(move.value)} ${gain} (${move.proved ? "proved" : "95% interval " + interval(move)}).${verdict[move.verdict]}`
    : "");
}

/** @param {Move} move */
function interval({low, high}) { return `${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}`; }
