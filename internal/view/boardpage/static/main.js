// Draws the page from its state, and listens to what both modes share.

import {addressOf} from "./address.js";
import {drawAdvice} from "./advice.js";
import {askNeeded, need, retry} from "./answers.js";
import {$, menu, write} from "./dom.js";
import * as editor from "./editor.js";
import {study} from "./edits.js";
import {advanceGame, newGame, until} from "./game.js";
import {listenToKeys} from "./keys.js";
import {drawLink, followAddress, open} from "./opening.js";
import * as play from "./play.js";
import {save} from "./saving.js";
import {drawGame} from "./scene.js";
import {complain, say} from "./shared.js";
import {NO_REQUESTS, drawWith, state, update} from "./state.js";

const shown = () => ({editor, play, link: undefined})[state.mode];

function draw() {
  // An answer that changes the state is taken first.
  const keepsPicture = state.mode === "link" && drawLink();
  if (state.opening) open(state.opening);
  if (state.mode === "play" && state.game) advanceGame(state.game);

  const {mode, game} = state;
  $("#editor").inert = $("#play").inert = mode === "link";
  if (!keepsPicture) showMode();
  if (mode === "editor") {
    editor.drawControls();
    drawAdvice();
  } else if (mode === "play" && game) {
    play.drawControls(game, need("start", {}).answer?.solvers ?? []);
    drawGame(game);
  }
  write("#progress", progress());
  askNeeded();
}

function progress() {
  if (state.opening) return "Opening…";
  if (state.dealing) return "Dealing… A no-guess board can take a while.";
  return state.clicks.length ? "Waiting for the engine…" : "";
}

function showMode() {
  const {mode} = state;
  if (document.body.className === mode) return;
  document.body.className = mode;
  $("#unread").hidden = mode !== "link";
  $("#editor").hidden = mode !== "editor";
  $("#play").hidden = mode !== "play";
  $("#to-editor").ariaPressed = String(mode === "editor");
  $("#to-play").ariaPressed = String(mode === "play");
  scrollTo(0, 0);
  fit();
}

function fit() { shown()?.board.fit(parseFloat(getComputedStyle(document.body).getPropertyValue("--beneath"))); }

async function share() {
  const link = state.mode === "link" ? location.href : new URL(location.pathname + addressOf(state), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    say(document.documentElement.dataset.engine === "wasm" ? "The link is copied." : "The link is copied. Others can paste it into their own sweeplab web.");
  } catch {
    say("Copy this link: " + link, "warning");
  }
}

/** @param {string} format */
function exportAs(format) {
  const {mode, game, moment} = state, {position, ignoreFlags} = study(), board = shown()?.board;
  if (!board) return say("There is no position to export.", "warning");
  return save(format, mode === "play" && game ? {game: until(game, moment)} : {position, ignoreFlags}, board).catch(complain);
}

/** @param {Event} event the beginning of anything that a person does */
function startAfresh(event) {
  const isCopying = event.target === $("#message") || event instanceof KeyboardEvent && $("#message").contains(getSelection()?.anchorNode ?? null);
  if (!isCopying) say();
  retry();
}

for (const type of ["pointerdown", "keydown", "paste", "drop", "popstate"]) addEventListener(type, startAfresh, true);
$("#again").onclick = retry;
$("#to-editor").onclick = () => update({...NO_REQUESTS, mode: "editor", study: study(), cursor: -1, typed: [], seek: "advice"}, true);
$("#to-play").onclick = () => update({...NO_REQUESTS, mode: "play", game: state.game ?? newGame("expert"), cursor: -1, seek: "advice"}, true);
$("#share").onclick = share;
$("#message").ondblclick = () => say();
menu("#export", exportAs);
listenToKeys(shown);
addEventListener("resize", fit);
addEventListener("popstate", followAddress);
drawWith(draw);
followAddress();
