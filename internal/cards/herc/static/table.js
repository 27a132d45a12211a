// Draws each scene that the referee sends, and sends it people's cards.

import {cardName, drawCard} from "./cards.js";
import {complain, request, say} from "./shared.js";

/** @import {Scene} from "./types.js" */

const retryMs = 1000;

/** @param {string} selector @param {ParentNode} within */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

const places = [0, 1, 2, 3].map(number => {
  const template = /** @type {HTMLTemplateElement} */ (find("#seat"));
  const seat = find(".seat", document.importNode(template.content, true));
  const played = document.createElement("div");
  seat.id = `seat${number}`;
  played.id = `played${number}`;
  find(".number", seat).textContent = played.dataset.seat = String(number);
  find("main").append(seat);
  find("#trick").append(played);
  return {seat, played};
});

/** All that the page shows is drawn from this. */
const state = {
  /** @type {Scene | undefined} */
  scene: undefined,
  /** Whether the scene is the referee's latest. */
  connected: false,
  /** The card that a finger has picked, which a second tap plays. */
  picked: "",
  /** The seat of the person who was asked last, whose hand has the most room. */
  person: -1,
  /** What was used last: "mouse", "touch", "pen" or "keys". */
  input: matchMedia("(pointer: coarse)").matches ? "touch" : "mouse",
};

/** A click that fails is dropped, and can be made again. @param {"play" | "next"} name @param {string} card */
async function send(name, card = "") {
  const {scene, connected} = state;
  if (!scene || !connected) return;
  say();
  try {
    await request(name, JSON.stringify({version: scene.version, card}), "That did not reach the referee. Try again.");
  } catch (error) {
    if (state.scene === scene && state.connected) complain(error);
  }
}

/** @param {string} card @param {MouseEvent} event */
function choose(card, event) {
  const byFinger = state.input === "touch" || state.input === "pen", confirmed = state.picked === card;
  state.picked = byFinger && !confirmed ? card : "";
  draw();
  // The second half of a double click may land on the next turn's card.
  if (byFinger ? confirmed : event.detail < 2) send("play", card);
}

/** Draws anew only what has changed, which keeps the focus and the animations.
 * @param {HTMLElement} holder @param {string} contents @param {() => Node[]} make */
function fill(holder, contents, make) {
  if (holder.dataset.contents === contents) return;
  if (holder.contains(document.activeElement)) holder.focus({preventScroll: true});
  holder.dataset.contents = contents;
  holder.replaceChildren(...make());
}

/** @param {string} card @param {boolean} isLegal */
function handCard(card, isLegal) {
  const button = document.createElement("button");
  button.dataset.card = card;
  button.disabled = !isLegal;
  button.onclick = event => choose(card, event);
  button.append(drawCard(card));
  return button;
}

/** @param {Scene} scene @param {number} number */
function drawSeat(scene, number) {
  const seat = scene.seats[number], place = places[number], legal = state.connected ? seat.legal : [];
  place.seat.classList.toggle("due", scene.turn === number && scene.stage === "playing");
  place.seat.classList.toggle("asked", legal.length > 0);
  place.seat.classList.toggle("own", state.person === number);
  find(".name", place.seat).textContent = find(".name", place.seat).title = seat.name;
  find(".clock", place.seat).textContent = seat.clock === null ? "no clock" : `${seat.clock.toFixed(2)} s`;
  find(".captured", place.seat).textContent = `${seat.captured} captured`;
  fill(find(".hand", place.seat), JSON.stringify([seat.hand, legal]), () => seat.hand.map(card => handCard(card, legal.includes(card))));
  place.seat.querySelectorAll("button").forEach(button => button.classList.toggle("picked", !button.disabled && button.dataset.card === state.picked));
  fill(place.played, seat.played, () => seat.played ? [drawCard(seat.played)] : []);
}

/** @param {Scene} scene */
function status({seats, turn, stage}) {
  const who = `Seat ${turn}, ${seats[turn].name},`;
  if (!state.connected) return "Waiting for the referee…";
  if (stage === "over") return "The game is over.";
  if (stage !== "playing") return `${who} takes the trick.`;
  if (seats[turn].legal.length === 0) return `${who} is next.`;
  if (state.picked) return `Tap the ${cardName(state.picked)} again to play it.`;
  return `Seat ${turn}: choose a card.`;
}

/** @param {Scene} scene */
function drawResult({seats, stage, points, totals, forfeit}) {
  const captured = [0, 1].map(side => seats[side].captured + seats[side + 2].captured);
  for (const [row, figures] of Object.entries({captured, points, totals})) {
    find(`#${row}`).querySelectorAll("td").forEach((cell, side) => cell.textContent = String(figures[side]));
  }
  const winner = points.findIndex(scored => scored > 0);
  find("#outcome").textContent = winner < 0 ? "Nobody scores" : `Seats ${winner} and ${winner + 2} score ${points[winner]}`;
  find("#forfeit").textContent = forfeit;
  find("#result").hidden = stage !== "over";
}

function draw() {
  const {scene} = state;
  if (!scene) return;
  find("main").hidden = false;
  find("#game").textContent = `Game ${scene.game}. Totals: ${scene.totals[0]} for seats 0 and 2, ${scene.totals[1]} for seats 1 and 3.`;
  find("#status").textContent = status(scene);
  Object.assign(find("#trick").dataset, {stage: scene.stage, turn: scene.turn});
  scene.seats.forEach((_, number) => drawSeat(scene, number));
  drawResult(scene);
}

const legalCards = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".hand button:enabled")]);

/** @param {Scene} scene */
function take(scene) {
  const {seats, turn} = scene;
  if (seats[turn].legal.length > 0) state.person = turn;
  else if (!seats[state.person]?.person) state.person = seats.findIndex(seat => seat.person);
  Object.assign(state, {scene, connected: true, picked: ""});
  say();
  draw();
  // Only someone who plays by the keys is put on a card, or a stray Space would play it.
  if (scene.stage === "over") find("#next").focus();
  else if (state.input === "keys") legalCards()[0]?.focus();
}

/** Asks for one scene at a time, so none can overtake another. */
async function follow() {
  for (;;) {
    const version = state.connected ? state.scene?.version : 0; // another referee may have come to this address
    try {
      take(JSON.parse(await request("scene", JSON.stringify({version}), "The referee has stopped. Start it again in the terminal.")));
    } catch (error) {
      state.connected = false;
      draw();
      complain(error);
      await new Promise(resolve => setTimeout(resolve, retryMs));
    }
  }
}

addEventListener("pointerdown", event => { state.input = event.pointerType; });
addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const by = {ArrowLeft: -1, ArrowRight: 1}[event.key], presses = event.key === "Enter" || event.key === " ";
  if (by || presses && event.target instanceof HTMLButtonElement) state.input = "keys";
  if (presses && event.repeat) event.preventDefault(); // a key that is held plays one card
  if (!by) return;
  const cards = legalCards(), at = cards.findIndex(card => card === document.activeElement);
  cards.at(at < 0 ? Math.min(by, 0) : (at + by) % cards.length)?.focus();
});
find("#next").onclick = () => send("next");
follow();
