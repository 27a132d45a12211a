// A position as a .mine file or a picture.

import {ask} from "./engine.js";

/** @import {Board} from "./board.js" */
/** @import {Subject} from "./engine.js" */

const SIDE = 24;

/**
 * The marks of board.css, in a cell at the origin.
 * @type {Record<string, string | undefined>}
 */
const SIGNS = {
  mine: '<circle cx="12" cy="12" r="6"/>',
  certain: '<circle cx="12" cy="12" r="4"/>',
  flag: '<path d="M7 4l12 5l-10 4v7h-2z"/>',
  dead: '<path d="M16 0h8v8z"/>',
  wrong: '<path d="M3 21L21 3" stroke-width="2"/>',
  fifty: '<path d="M2 2h20v20h-20z" fill="none" stroke-width="2" stroke-dasharray="4 3"/>',
  premise: '<circle cx="12" cy="12" r="11" fill="none" stroke-width="2"/>',
  clash: '<path d="M1 1h22v22h-22zM4 4h16v16h-16z" fill="none" stroke-width="1"/>',
  chosen: '<path d="M1.5 1.5h21v21h-21z" fill="none" stroke-width="3"/>',
};

/**
 * Draws a board as it is on the page.
 * @param {Board} board
 */
function svgFile({width, height, cells}) {
  const page = getComputedStyle(document.body);
  /** @type {Map<string, string>} */
  const drawings = new Map();
  const draw = (/** @type {HTMLElement} */ cell) => {
    const {backgroundColor, color, fontWeight} = getComputedStyle(cell), size = cell.classList.contains("open") ? 15 : 11;
    return `<rect width="${SIDE}" height="${SIDE}" fill="${backgroundColor}" stroke="#8884"/><g fill="${color}" stroke="${color}" stroke-width="0">` +
      (cell.textContent ? `<text x="12" y="${12 + 0.35 * size}" font-size="${size}" font-weight="${fontWeight}">${cell.textContent}</text>` : "") +
      Array.from(cell.classList, mark => SIGNS[mark] ?? "").join("") + "</g>";
  };
  const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ n) =>
    `<text x="${x}" y="${y}" font-size="9" fill="${page.color}">${n}</text>`;
  const parts = cells.map((cell, i) => {
    if (!drawings.has(cell.className)) drawings.set(cell.className, draw(cell));
    const x = SIDE * (1 + i % width), y = SIDE * (1 + Math.floor(i / width));
    return `<g transform="translate(${x} ${y})">${drawings.get(cell.className)}</g>` +
      (i < width ? label(x + SIDE / 2, SIDE - 6, i) : "") + (i % width ? "" : label(SIDE / 2, y + 15, i / width));
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${SIDE * (width + 1.5)}" height="${SIDE * (height + 1.5)}" font-family="Arial, sans-serif" text-anchor="middle">` +
    `<rect width="100%" height="100%" fill="${page.backgroundColor}"/>\n${parts.join("\n")}\n</svg>\n`;
}

/**
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
async function toPNG(svg) {
  const mostPixels = 4000, image = Object.assign(new Image(), {src: URL.createObjectURL(svg)});
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, mostPixels / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * @param {string} format mine, svg or png
 * @param {Subject} subject
 * @param {Board} board
 */
export async function save(format, subject, board) {
  const name = `position-${board.width}x${board.height}.${format}`;
  let file = format === "mine" ? new Blob([await ask("save", subject)]) : new Blob([svgFile(board)], {type: "image/svg+xml"});
  if (format === "png") file = await toPNG(file);
  const href = URL.createObjectURL(file), ampleTime = 60_000;
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), ampleTime);
}
