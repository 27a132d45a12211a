/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} person
 * @property {string[]} hand  "" for each card that is face down
 * @property {string[]} legal  none unless a person's card is due here
 * @property {string} played  its card in the trick, or ""
 * @property {number | null} clock  the seconds left after its last card, if it has a limit
 * @property {number} captured
 */

/**
 * @typedef {object} Scene
 * @property {number} version
 * @property {number} game  from 1
 * @property {Seat[]} seats
 * @property {number} turn  the seat to play next, which is the winner of a whole trick
 * @property {"playing" | "complete" | "taken" | "over"} stage  that of the trick, or of the game
 * @property {number[]} points  each seat's, once the game is over
 * @property {number[]} totals
 * @property {string} forfeit  who and why, or ""
 */

export {};
