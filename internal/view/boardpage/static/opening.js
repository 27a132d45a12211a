// Positions that are pasted, dropped or chosen as files.

import {$, field, find, sentence} from "./dom.js";
import {ask} from "./engine.js";

/** @import {Position} from "./engine.js" */

const MOST_BYTES = 1 << 20;

/** An address of this page, on any server, that holds more than a link's code. */
const OWN_ADDRESS = /^https?:[^\s#]*#((?:board=|text=|\S*&flags=ignore)\S*)$/;

const dialog = find("#opening", HTMLDialogElement), text = find("#text", HTMLTextAreaElement);

/**
 * The file that the text came from, until that is edited. Its name and encoding may matter.
 * @type {File | undefined}
 */
let source;

/**
 * @param {Blob} blob
 * @param {{mines?: number, dialect?: string}} options
 */
async function read(blob, options) {
  const name = blob instanceof File ? blob.name : "";
  if (blob.size > MOST_BYTES) throw new Error(`${name || "the text"} is too large for a position: the limit is 1 MiB`);
  const data = btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), byte => String.fromCharCode(byte)).join(""));
  return ask("read", {name, data, ...options});
}

/**
 * Listens for positions, and returns the way to open one's text. What cannot be read is left in the dialog, with the reason.
 * @param {(position: Position) => void} opened
 */
export function listen(opened) {
  const attempt = async () => {
    const mines = field("#text-mines"), dialect = find("#dialect", HTMLSelectElement).value;
    try {
      const options = dialog.open ? {mines: mines.value ? mines.valueAsNumber : undefined, dialect} : {};
      const address = OWN_ADDRESS.exec(text.value.trim());
      if (address) location.hash = address[1];
      else opened(await read(source ?? new Blob([text.value]), options));
      $("#refusal").textContent = "";
      dialog.close();
    } catch (error) {
      if (!dialog.open) dialog.showModal();
      const message = error instanceof Error ? error.message : "";
      $("#refusal").textContent = source && message.startsWith(source.name) ? message : sentence(message);
    }
  };
  const take = async (/** @type {File | string} */ given) => {
    source = given instanceof File ? given : undefined;
    text.value = given instanceof File ? await given.slice(0, MOST_BYTES).text().catch(() => "") : given;
    await attempt();
  };
  const receive = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const file = data?.files[0], typing = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (!data || typing && !file) return;
    event.preventDefault();
    take(file ?? data.getData("text/plain"));
  };
  document.addEventListener("paste", event => receive(event, event.clipboardData));
  document.addEventListener("drop", event => receive(event, event.dataTransfer));
  document.addEventListener("dragover", event => event.preventDefault());
  $("#open").onclick = () => dialog.showModal();
  $("#read").onclick = attempt;
  text.oninput = () => { source = undefined; };
  const chooser = field("#file");
  chooser.onchange = () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    chooser.value = "";
  };
  return take;
}
