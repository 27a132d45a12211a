// Draws a game at its moment, with a hint or the review.

import {isPending, lingers, need} from "./answers.js";
import {$, element, percent, showList, write} from "./dom.js";
import {until} from "./game.js";
import {board} from "./play.js";
import {reveal, revealInFrame} from "./shared.js";
import {state, studying, update} from "./state.js";

/** @import {Reply} from "./answers.js" */
/** @import {Look} from "./board.js" */
/** @import {Game, Position, Remark, Scene} from "./engine.js" */

/** @param {Game} game */
export function drawGame(game) {
  const shown = until(game, state.moment), played = need("play", shown), scene = played.answer;
  const isOver = Boolean(need("play", until(game, Infinity)).answer?.outcome), goesOn = scene?.outcome === "";
  const hint = goesOn && state.hinting && state.clicks.length === 0 ? need("hint", shown) : undefined;
  const odds = goesOn && (state.showsOdds || isOver) ? need("odds", {game: shown}) : undefined;
  // After a loss, what counts is the moment at which the last move was chosen.
  const decisive = scene?.outcome === "mine" ? state.moment - 1 : state.moment;
  const guess = drawReview(isOver ? game : undefined, decisive);
  drawAnalyse(need("play", until(game, decisive)).answer?.position);
  board.frame.ariaBusy = String(!scene || state.dealing !== null);
  if (lingers(isPending(played) || odds !== undefined && isPending(odds))) return;

  board.grid.hidden = !scene;
  if (!scene) {
    write("#outcome", "No board" + (played.error ? "" : " yet"));
    write("#remark", played.error ? "The engine gave none. Your next click or key asks again." : "");
    write("#counter", "");
    write("#cursor", "");
    return;
  }
  const remark = hint ? hint.answer : guess, risks = odds?.answer?.risks ?? [];
  const chosen = scene.outcome === "mine" ? scene.last : remark?.cell ?? (hint ? -1 : scene.guaranteed);
  drawBoard(scene, risks, chosen, remark?.clues ?? []);
  drawWords(scene, risks, hint ?? (guess && {answer: guess}));
  if (!state.seek || state.clicks.length || hint && isPending(hint)) return;
  if (state.seek === "cursor") reveal(board.cells[state.cursor]);
  else if (chosen >= 0) [$("#remark"), board.cells[chosen]].forEach(reveal);
  else revealInFrame(board.cells[shown.actions.findLast(action => action >= 0) ?? -1]);
  update({seek: ""});
}

/**
 * @param {Scene} scene
 * @param {number[]} risks
 * @param {number} chosen
 * @param {number[]} clues
 */
function drawBoard(scene, risks, chosen, clues) {
  const {position: {width, height, cells}, outcome} = scene, mines = new Set(scene.mines), premises = new Set(clues);
  board.resize(width, height);
  board.draw(/** @returns {Look} */ cell => {
    const symbol = cells[cell], marks = (cell === chosen ? " chosen" : "") + (premises.has(cell) ? " premise" : "") + (cell === state.cursor ? " cursor" : "");
    if (symbol !== "H" && symbol !== "F") return {number: Number(symbol), marks};
    if (symbol === "F" || outcome === "win") return {marks: (outcome && !mines.has(cell) ? "flag wrong" : "flag") + marks};
    return {risk: risks[cell], marks: (mines.has(cell) ? "mine" : "") + marks};
  });
}

/**
 * @param {Scene} scene
 * @param {number[]} risks
 * @param {Reply<Remark> | undefined} remark
 */
function drawWords({position, moves, guaranteed, forced, outcome, last}, risks, remark) {
  const {cells} = position, player = state.game?.player || "You";
  write("#counter", `Mines left: ${outcome === "win" ? 0 : position.mines - cells.replace(/[^F]/g, "").length}`);
  write("#outcome", {win: `${player} won!`, mine: `Lost: a mine at ${board.place(last)}`}[outcome] ?? `Move ${moves + 1}`);
  let words = guaranteed < 0 ? "" : `The marked cell, ${board.place(guaranteed)}, is safe.${forced ? " Any first click opens it." : ""}`;
  if (remark) words = remark.answer?.text ?? (remark.error ? "No hint came. Your next click or key asks again." : "Thinking…");
  write("#remark", words);
  const symbol = cells[state.cursor], risk = risks[state.cursor];
  const shows = {H: risk === undefined ? "closed" : `${percent(risk)} a mine`, F: "flagged"}[symbol] ?? `a ${symbol}`;
  write("#cursor", symbol ? `${board.place(state.cursor)} is ${shows}.` : "");
}

/** @param {Position | undefined} position */
function drawAnalyse(position) {
  $("#analyse").ariaDisabled = String(!position);
  $("#analyse").onclick = () => {
    // A player's flags may be wrong, so the game's odds and its review never trust them.
    if (position) update({...studying({position, ignoreFlags: position.cells.includes("F"), objective: "win"}), cursor: -1, seek: "advice"}, true);
  };
}

/**
 * Returns what there is to say of the guess that was made at a moment.
 * @param {Game | undefined} game one that is over
 * @param {number} moment
 * @returns {Remark | undefined}
 */
function drawReview(game, moment) {
  $("#review").hidden = !game;
  if (!game) return undefined;
  const {answer, error} = need("review", game), unknown = "Your next click or key asks again.";
  write("#risks", answer?.summary ?? (error ? `No review came. ${unknown}` : "Thinking…"));
  const guesses = (answer?.guesses ?? []).map(guess => {
    const cost = need("cost", {game: until(game, guess.before + 1)});
    return {...guess, cost: cost.answer ?? (cost.error ? `No price came. ${unknown}` : "…")};
  });
  showList("#guesses", guesses.map(({before, text, cost}) => element("li",
    Object.assign(element("button", text, element("b", cost)), {value: before, ariaCurrent: String(before === state.moment)}))));
  const current = guesses.find(guess => guess.before === moment);
  return current && {cell: current.cell, text: `${current.text} ${current.cost}`, clues: []};
}
