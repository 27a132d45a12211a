// Draws cards, 100 wide and 140 high.

/** Each shape is 20 across, around the origin. @type {Record<string, {name: string, shape: string}>} */
const suits = {
  s: {name: "hearts", shape: "M0 10C-4 4-10 1-10-4.5A5.2 5.2 0 0 1 0-5.5A5.2 5.2 0 0 1 10-4.5C10 1 4 4 0 10Z"},
  p: {name: "spades", shape: "M0-10C4-4 9.5-2 9.5 2.5A4.5 4.5 0 0 1 1 4.5Q1.5 8 4 10H-4Q-1.5 8-1 4.5A4.5 4.5 0 0 1-9.5 2.5C-9.5-2-4-4 0-10Z"},
  a: {name: "diamonds", shape: "M0-10.5Q3.5-4.5 8.5 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.5 0Q-3.5-4.5 0-10.5Z"},
  r: {name: "clubs", shape: "M-2.6-1.6A4.7 4.7 0 1 1 2.6-1.6A4.7 4.7 0 1 1 1 4Q1.5 8 4 10H-4Q-1.5 8-1 4A4.7 4.7 0 1 1-2.6-1.6Z"},
};

/** @type {Record<string, string>} */
const rankNames = {A: "ace", K: "king", Q: "queen", J: "jack", T: "10"};

/** A crown, a tiara and a cap. @type {Record<string, string>} */
const headwear = {
  K: "M-15 0L-18-20L-8-11L0-25L8-11L18-20L15 0Z",
  Q: "M-14 0L-18-14Q-11-7-9-19Q-3-9 0-22Q3-9 9-19Q11-7 18-14L14 0Z",
  J: "M-17 0Q-17-15 1-15Q8-25 19-24Q17-16 10-12Q16-8 16 0Z",
};

/** The heights of the pips in the two outer columns, and in the middle one. @type {Record<string, number[][]>} */
const pipRows = {
  2: [[], [-38, 38]], 3: [[], [-38, 0, 38]], 4: [[-38, 38], []], 5: [[-38, 38], [0]],
  6: [[-38, 0, 38], []], 7: [[-38, 0, 38], [-19]], 8: [[-38, 0, 38], [-19, 19]],
  9: [[-39, -13, 13, 39], [0]], T: [[-39, -13, 13, 39], [-26, 26]],
};

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} card */
export const cardName = card => `${rankNames[card[1]] ?? card[1]} of ${suits[card[0]].name}`;

/** @param {string} card */
function face([suit, rank]) {
  /** @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size, upright = y <= 0) =>
    svg("path", {d: suits[suit].shape, transform: `translate(${x} ${y}) scale(${size} ${upright ? size : -size})`});
  const corners = [0, 180].map(turn => svg("g", {transform: `rotate(${turn})`},
    svg("text", {x: -37, y: -47, class: rank === "T" ? "ten" : ""}, rank === "T" ? "10" : rank), pip(-37, -34, 0.75)));
  if (rank === "A") return [...corners, pip(0, 0, 2.3)];
  if (rank in headwear) {
    return [...corners, svg("rect", {class: "frame", x: -25, y: -50, width: 50, height: 100, rx: 4}),
      svg("path", {class: "gold", d: headwear[rank], transform: "translate(0 -11)"}), pip(0, 16, 1.8, true)];
  }
  const [outer, middle] = pipRows[rank];
  return [...corners, ...outer.flatMap(y => [pip(-17, y, 0.9), pip(17, y, 0.9)]), ...middle.map(y => pip(0, y, 0.9))];
}

function back() {
  const lozenges = [-48, -24, 0, 24, 48].flatMap(y => [-28, 0, 28].map(x => `M${x} ${y - 11}l12 11l-12 11l-12-11z`));
  return [svg("rect", {class: "back", x: -44, y: -64, width: 88, height: 128, rx: 4}), svg("path", {class: "pattern", d: lozenges.join("")})];
}

/** @param {string} card  as in "sA", or "" for one that is face down */
export const drawCard = card => svg("svg",
  {viewBox: "-50 -70 100 140", class: `card ${card && suits[card[0]].name}`, role: "img", "aria-label": card ? cardName(card) : "face down"},
  svg("rect", {class: "paper", x: -49.5, y: -69.5, width: 99, height: 139, rx: 8}), ...card ? face(card) : back());
