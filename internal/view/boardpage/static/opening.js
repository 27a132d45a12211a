// What is opened: the page's address, and whatever is pasted, dropped or chosen as a file. The engine reads them all.

import {isPending, lingers, need} from "./answers.js";
import {$, field, find, form, write} from "./dom.js";
import {study} from "./edits.js";
import {sentence} from "./shared.js";
import {NO_REQUESTS, playing, state, studying, update} from "./state.js";

/** @import {Opened, Text} from "./engine.js" */

const MOST_BYTES = 1 << 20;

const dialog = find("#opening", HTMLDialogElement), text = find("#text", HTMLTextAreaElement);

/** @param {Uint8Array} bytes */
const base64 = bytes => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));

/** @param {string} words */
const typed = words => ({name: "", data: base64(new TextEncoder().encode(words))});

/**
 * @param {Opened} opened
 * @param {boolean} isStep
 */
function show(opened, isStep) {
  if (opened.game) return update(playing(opened.game, opened.at), isStep);
  const {position, ignoreFlags, objective} = opened;
  return update({...studying({position, ignoreFlags, objective}), cursor: -1, seek: "advice"}, isStep);
}

/** Turns to the browser's address. One that cannot be read stays as it is, for the person to mend. */
export function followAddress() {
  const link = [location.hash, location.search].find(part => /\b(analysis|board|text)=/.test(part)) ?? "";
  update({...NO_REQUESTS, mode: "link", link});
}

/** Reads the address, and reports whether the last picture may stay meanwhile. */
export function drawLink() {
  const reply = state.link ? need("read", typed(state.link)) : need("start", {});
  if (reply.answer) show("solvers" in reply.answer ? reply.answer.first ?? {...study(), game: null} : reply.answer, false);
  write("#unread-reason", reply.error ? sentence(reply.error) : "");
  write("#unread-title", reply.error ? "There is no position to show" : "Opening…");
  $("#again").hidden = !reply.error;
  return !reply.answer && lingers(isPending(reply));
}

/**
 * Reads what was given. If that is refused it is left in the dialog, with the reason.
 * @param {Text} given
 */
export function open(given) {
  const {answer, error} = need("read", given);
  if (error) {
    update({opening: null});
    refuse(given.name && error.startsWith(given.name) ? error : sentence(error));
  } else if (answer) {
    dialog.close();
    show(answer, true);
    scrollTo(0, 0);
  }
}

/** @param {string} reason */
function refuse(reason) {
  write("#refusal", reason);
  if (!dialog.open) dialog.showModal();
}

/**
 * The file that the dialog's text came from, until that is edited. Its name and encoding may matter.
 * @type {{name: string, data: string} | undefined}
 */
let source;

function submit() {
  if (text.value.length > MOST_BYTES) return refuse("The text is too large for a position: the limit is 1 MiB.");
  const options = {mines: field("#text-mines").value.trim() || undefined, dialect: find("#dialect", HTMLSelectElement).value};
  return update({opening: {...source ?? typed(text.value), ...options}});
}

function clearDialog() {
  form("#opening form").reset();
  write("#refusal", "");
  source = undefined;
}

/** @param {File | string} given */
async function take(given) {
  if (!dialog.open) clearDialog();
  if (typeof given === "string") {
    source = undefined;
    text.value = given;
    return submit();
  }
  if (given.size > MOST_BYTES) return refuse(`${given.name} is too large for a position: the limit is 1 MiB.`);
  const bytes = await given.arrayBuffer().catch(() => undefined);
  if (!bytes) return refuse(`${given.name} cannot be read as a file.`);
  source = {name: given.name, data: base64(new Uint8Array(bytes))};
  text.value = new TextDecoder().decode(bytes);
  return submit();
}

/**
 * Reports whether a text is meant for the field that it was pasted into: a number, or the name of a board or a start.
 * @param {EventTarget | null} target
 * @param {string} words
 */
function belongsIn(target, words) {
  if (target instanceof HTMLTextAreaElement) return true;
  if (!(target instanceof HTMLInputElement) || target.selectionStart === null && target.type !== "number") return false;
  return (target.list ? /^[^\s=]*$/ : /^[-\d.,]*$/).test(words.trim());
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const given = data?.files[0] ?? data?.getData("text/plain");
  if (!given || typeof given === "string" && belongsIn(event.target, given)) return;
  event.preventDefault();
  if (!dialog.open && document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  take(given);
}

document.addEventListener("paste", event => receive(event, event.clipboardData));
document.addEventListener("drop", event => receive(event, event.dataTransfer));
document.addEventListener("dragover", event => event.preventDefault());
$("#open").onclick = () => {
  clearDialog();
  dialog.showModal();
};
form("#opening form").onsubmit = event => {
  event.preventDefault();
  submit();
};
dialog.oncancel = $("#cancel").onclick = () => {
  update({opening: null});
  dialog.close();
};
text.oninput = () => { source = undefined; };
const chooser = field("#file");
chooser.onchange = () => {
  if (chooser.files?.[0]) take(chooser.files[0]);
  chooser.value = "";
};
