// The page writes its own address, so that nothing is lost while the engine is out of reach. Only the engine reads one.

/** @import {Position} from "./engine.js" */
/** @import {State} from "./state.js" */

// The code is that of boardfile's link.go. Flags are written as O, which leaves the numbers as they are.
const DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const SYMBOLS = "000000000011111112222233333444455566678IIIIHHHHHHHHHHFFFFFFFFO";

/**
 * @param {number} n
 * @param {string} digits
 * @returns {string}
 */
function spell(n, digits) {
  if (digits.length === 1) return digits.repeat(n);
  return n ? spell(Math.floor(n / digits.length), digits) + digits[n % digits.length] : "";
}

/** @param {Position} position */
function linkCode({width, height, mines, cells}) {
  const padded = (/** @type {number} */ n, /** @type {number} */ length) => spell(n, DIGITS).padStart(length, DIGITS[0]);
  const runs = cells.replaceAll("F", "O").replace(/(.)\1*/g, (run, symbol) =>
    spell(run.length, DIGITS.slice(SYMBOLS.indexOf(symbol), SYMBOLS.lastIndexOf(symbol) + 1)));
  return padded(width, 2) + padded(height, 2) + padded(mines, 4) + runs;
}

/** @param {Record<string, string>} words */
const fragment = words => "#" + new URLSearchParams(Object.entries(words).filter(([, value]) => value));

/**
 * Returns the fragment that holds a state, or none while the address is still to be read.
 * @param {State} state
 */
export function addressOf({mode, study, game, moment}) {
  if (mode === "editor" && study) {
    const {position, ignoreFlags, objective} = study;
    return fragment({analysis: linkCode(position), flags: ignoreFlags ? "ignore" : "", objective: objective === "win" ? "" : objective, start: position.start});
  }
  if (mode === "play" && game) {
    const {board, start, seed, actions, player} = game;
    return fragment({board, start, seed, moves: actions.join("."), at: moment < actions.length ? String(moment) : "", player});
  }
  return "";
}

let retry = 0, owesStep = false;

/**
 * Puts an address in the browser's bar and history.
 * @param {string} address
 * @param {boolean} isStep whether Back should return to the address before
 */
export function record(address, isStep) {
  const browsersPatience = 1000, isShown = () => location.hash === address && !location.search, pushes = isStep || owesStep;
  clearTimeout(retry);
  owesStep = false;
  if (!address || isShown()) return;
  try {
    history[pushes ? "pushState" : "replaceState"](null, "", location.pathname + address);
  } catch {
    // Some browsers refuse changes that come too fast, and others ignore them.
  }
  if (isShown()) return;
  owesStep = pushes;
  retry = setTimeout(record, browsersPatience, address, false);
}
