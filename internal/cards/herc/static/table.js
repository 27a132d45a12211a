// Draws each scene that the referee sends, and sends it people's clicks.

import {drawCard} from "./cards.js";

/** @import {Scene, Seat} from "./types.js" */

const retryMs = 1000;

/** @param {string} selector @param {ParentNode} within */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

const places = [0, 1, 2, 3].map(number => {
  const template = /** @type {HTMLTemplateElement} */ (find("#seat"));
  const seat = find(".seat", document.importNode(template.content, true));
  const played = document.createElement("div");
  seat.id = `seat${number}`;
  played.id = `played${number}`;
  find(".number", seat).textContent = String(number);
  find("main").append(seat);
  find("#trick").append(played);
  return {seat, played};
});

/** That of the scene on show. The referee's begin at 1. */
let version = 0;

/** @param {string} text */
function tell(text) {
  find("#message").textContent = text;
  find("#message").hidden = !text;
}

/** @param {string} name @param {string} card */
const ask = (name, card = "") => fetch(`api/${name}`, {method: "POST", body: JSON.stringify({version, card})});

/** A click that comes too late, or finds no referee, is dropped: follow() shows why. @param {string} name @param {string} card */
async function send(name, card = "") {
  const answer = await ask(name, card).catch(() => null);
  if (answer?.status === 422) tell(await answer.text());
}

/** Draws anew only what has changed, which keeps the focus and the animations.
 * @param {HTMLElement} holder @param {string} contents @param {() => Node[]} draw */
function fill(holder, contents, draw) {
  if (holder.dataset.contents === contents) return;
  holder.dataset.contents = contents;
  holder.replaceChildren(...draw());
}

/** @param {Seat} seat @param {string} card */
function handCard(seat, card) {
  const button = document.createElement("button");
  button.dataset.card = card;
  button.disabled = !seat.legal.includes(card);
  button.onclick = () => send("play", card);
  button.append(drawCard(card));
  return button;
}

/** @param {Scene} scene @param {number} number */
function showSeat(scene, number) {
  const seat = scene.seats[number], place = places[number];
  place.seat.classList.toggle("due", scene.turn === number && scene.stage === "playing");
  place.seat.classList.toggle("asked", seat.legal.length > 0);
  find(".name", place.seat).textContent = find(".name", place.seat).title = seat.name;
  find(".clock", place.seat).textContent = seat.clock === null ? "no clock" : `${seat.clock.toFixed(2)} s`;
  find(".captured", place.seat).textContent = `${seat.captured} captured`;
  fill(find(".hand", place.seat), JSON.stringify([seat.hand, seat.legal]), () => seat.hand.map(card => handCard(seat, card)));
  fill(place.played, seat.played, () => seat.played ? [drawCard(seat.played)] : []);
}

/** @param {Scene} scene */
function status({seats, turn, stage}) {
  const who = `Seat ${turn}, ${seats[turn].name},`;
  if (stage === "over") return "The game is over.";
  if (stage !== "playing") return `${who} takes the trick.`;
  return seats[turn].legal.length > 0 ? `Seat ${turn}: click a card.` : `${who} is next.`;
}

/** @param {Scene} scene */
function showResult({seats, stage, points, totals, forfeit}) {
  const captured = [0, 1].map(side => seats[side].captured + seats[side + 2].captured);
  for (const [row, figures] of Object.entries({captured, points, totals})) {
    find(`#${row}`).querySelectorAll("td").forEach((cell, side) => cell.textContent = String(figures[side]));
  }
  const winner = points.findIndex(scored => scored > 0);
  find("#outcome").textContent = winner < 0 ? "Nobody scores" : `Seats ${winner} and ${winner + 2} score ${points[winner]}`;
  find("#forfeit").textContent = forfeit;
  find("#result").hidden = stage !== "over";
}

/** @param {Scene} scene */
function show(scene) {
  version = scene.version;
  find("main").hidden = false;
  find("#game").textContent = `Game ${scene.game}. Totals: ${scene.totals[0]} for seats 0 and 2, ${scene.totals[1]} for seats 1 and 3.`;
  find("#status").textContent = status(scene);
  Object.assign(find("#trick").dataset, {stage: scene.stage, turn: scene.turn});
  scene.seats.forEach((_, number) => showSeat(scene, number));
  showResult(scene);
  tell("");
}

async function follow() {
  for (;;) {
    try {
      show(await (await ask("scene")).json());
    } catch {
      version = 0; // another referee may come to this address
      tell("The referee has stopped. Start it again in the terminal.");
      await new Promise(resolve => setTimeout(resolve, retryMs));
    }
  }
}

find("#next").onclick = () => send("next");
follow();
