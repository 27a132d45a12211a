/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}.`);
  return found;
}

/** @param {string} selector */
export const $ = selector => find(selector, HTMLElement);

/** @param {string} selector */
export const field = selector => find(selector, HTMLInputElement);

/** @param {string} selector */
export const form = selector => find(selector, HTMLFormElement);

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(string | Node)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Sets an element's text. One that is the same is left alone, or it would lose its selection and be read aloud again.
 * @param {string} selector
 * @param {string} text
 */
export function write(selector, text) {
  if ($(selector).textContent !== text) $(selector).textContent = text;
}

/**
 * Sets a list's items. The old ones are changed in place, since a button that is replaced loses the focus, and a click that has begun.
 * @param {string} selector
 * @param {HTMLElement[]} items
 */
export function showList(selector, items) {
  const list = $(selector);
  while (list.children.length > items.length) list.lastElementChild?.remove();
  items.forEach((item, n) => {
    if (list.children[n]) copyInto(list.children[n], item);
    else list.append(item);
  });
}

/**
 * @param {Node} old
 * @param {Node} model with the same elements, and the same names of attributes
 */
function copyInto(old, model) {
  if (old.isEqualNode(model)) return;
  old.nodeValue = model.nodeValue;
  if (old instanceof Element && model instanceof Element) {
    for (const {name, value} of model.attributes) old.setAttribute(name, value);
  }
  model.childNodes.forEach((child, n) => copyInto(old.childNodes[n], child));
}

/**
 * Passes on the value of any button that is pressed within an element.
 * @param {string} selector
 * @param {(value: string) => void} chosen
 */
export function choose(selector, chosen) {
  $(selector).onclick = ({target}) => {
    const button = target instanceof Element && target.closest("button");
    if (button) chosen(button.value);
  };
}

/**
 * @param {string} selector
 * @param {string} value
 */
export function showChosen(selector, value) {
  $(selector).querySelectorAll("button").forEach(button => { button.ariaPressed = String(button.value === value); });
}

/**
 * Makes a popover of buttons a menu beneath the button that opens it. A select would not do: an arrow key alone chooses in that.
 * @param {string} selector
 * @param {(value: string) => void} chosen
 */
export function menu(selector, chosen) {
  const list = $(selector), opener = $(`[popovertarget="${list.id}"]`);
  list.addEventListener("beforetoggle", () => {
    const {left, bottom} = opener.getBoundingClientRect();
    list.style.setProperty("--left", `${left}px`);
    list.style.top = `${bottom + scrollY}px`;
  });
  list.onkeydown = event => {
    const next = {ArrowDown: document.activeElement?.nextElementSibling, ArrowUp: document.activeElement?.previousElementSibling}[event.key];
    if (next instanceof HTMLElement) next.focus();
    if (next !== undefined) event.preventDefault();
  };
  // The click that closes the menu is no move on the board beneath.
  let closes = false;
  addEventListener("pointerdown", () => { closes = list.matches(":popover-open"); }, true);
  for (const type of ["pointerdown", "click"]) {
    addEventListener(type, event => closes && event.target instanceof Element && event.target.closest(".frame") && event.stopPropagation(), true);
  }
  choose(selector, value => {
    list.hidePopover();
    chosen(value);
  });
}

/**
 * Words a share from 0 to 1. It never rounds a doubt to a certainty.
 * @param {number} share
 */
export const percent = share => (share % 1 === 0 ? 100 * share : Math.min(Math.max(100 * share, 0.1), 99.9).toFixed(1)) + "%";
