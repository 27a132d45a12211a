// What every page does alike: bringing something into view, asking its server, and saying what went wrong.
// It imports nothing, so that a page may hold it inline.

/**
 * Returns how far to scroll so that a stretch lies within another: not at all if it does, and else as little as will do.
 * @param {number} start
 * @param {number} end
 * @param {number} from
 * @param {number} to
 */
function overrun(start, end, from, to) {
  const rounding = 1;
  if (start < from - rounding) return Math.floor(start - from);
  return end > to + rounding ? Math.ceil(Math.min(end - to, start - from)) : 0;
}

/**
 * Returns the part of a scrolling box, or of the window, that its scroll-padding leaves. That is how a style tells of sticky axes and bars.
 * @param {Element} box
 */
function clearPart(box) {
  const style = getComputedStyle(box), padding = (/** @type {string} */ side) => parseFloat(style.getPropertyValue("scroll-padding-" + side)) || 0;
  const {x, y} = box === document.documentElement ? {x: 0, y: 0} : box.getBoundingClientRect();
  const left = x + box.clientLeft, top = y + box.clientTop;
  return {left: left + padding("left"), right: left + box.clientWidth - padding("right"), top: top + padding("top"), bottom: top + box.clientHeight - padding("bottom")};
}

/**
 * Scrolls the boxes around an element, but never the window. One in which it is out of sight puts it in the middle.
 * @param {Element | null | undefined} element
 * @returns {Element | undefined} the outermost box
 */
export function revealInFrame(element) {
  let outermost;
  for (let box = element?.parentElement; element && box && box !== document.body; box = box.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    const clear = clearPart(box), {left, right, top, bottom} = element.getBoundingClientRect();
    if (overrun(left, right, clear.left, clear.right)) box.scrollLeft += (left + right - clear.left - clear.right) / 2;
    if (overrun(top, bottom, clear.top, clear.bottom)) box.scrollTop += (top + bottom - clear.top - clear.bottom) / 2;
    outermost = box;
  }
  return outermost;
}

/**
 * Brings an element into view, and moves nothing if it is in view. If the window has to move, it takes in the whole frame where that fits.
 * Of two that belong together, such as a cell and its reason, reveal the more important last.
 * @param {Element | null | undefined} element
 */
export function reveal(element) {
  if (!element?.checkVisibility()) return;
  const frame = revealInFrame(element)?.getBoundingClientRect(), own = element.getBoundingClientRect(), clear = clearPart(document.documentElement);
  if (!overrun(own.top, own.bottom, clear.top, clear.bottom)) return;
  const {top, bottom} = frame && frame.height <= clear.bottom - clear.top ? frame : own;
  scrollBy(0, overrun(top, bottom, clear.top, clear.bottom));
}

/**
 * Asks the page's server, and returns the text of its answer. A failure is an Error in plain words.
 * @param {string} name
 * @param {string} body
 * @param {string} unreachable what to say if nothing answers
 * @param {AbortSignal} [signal]
 */
export async function request(name, body, unreachable, signal) {
  let response, text;
  try {
    response = await fetch("api/" + name, {method: "POST", body, signal});
    text = await response.text();
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(unreachable, {cause});
  }
  if (response.ok) return text;
  // Our servers refuse in plain text. Anything else comes from a proxy or a tunnel.
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(isOurs && text.trim() || unreachable);
}

/** @param {string} text */
export const sentence = text => text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

let fading = 0;

/**
 * Shows a message in the page's #message for a moment or, if it is a warning, until the next. With no text it takes one away.
 * @param {string} text
 * @param {"" | "warning"} className
 */
export function say(text = "", className = "") {
  const moment = 5000, message = /** @type {HTMLElement} */ (document.querySelector("#message"));
  clearTimeout(fading);
  if (text && !className) fading = setTimeout(() => say(), moment);
  if (message.textContent !== text) message.textContent = text; // or a screen reader would repeat it
  Object.assign(message, {hidden: !text, className});
}

/**
 * Shows what went wrong, unless it is only that nobody waits for the answer.
 * @param {unknown} error
 */
export function complain(error) {
  if (error instanceof Error && error.name !== "AbortError") say(sentence(error.message), "warning");
}
