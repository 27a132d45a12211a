import {$, complain, field, find, menu, say} from "./dom.js";
import {Editor} from "./editor.js";
import {ask} from "./engine.js";
import {listen} from "./opening.js";
import {Play} from "./play.js";
import {save} from "./saving.js";

/** @import {Position} from "./engine.js" */

/** What a first visit shows. */
const EXAMPLE = {width: 30, height: 16, mines: 99, cells: `
  HHHHHHH3HH1002H31011101H2HHHHH HHHHHHH3232102HH101H21213HHHHH HHHHHH2102H2134321223H102HHHHH HHHHHH2124H43HH34H21H2102HHHHH
  HHHHHH2H3HH5HH5HHH2111012HHHHH HHHHHHHHHHHHH33H42100001H23H4H HHHHHHH423HHH11111110002221121 HHHHHHH3H223210001H10001H32100
  HHHHHHHH2212H100012210012HH100 HHHHHHHH21H2H100001H1123332100 HHHHHHHH21122211111111HHH10000 HHHHHHHH2001HH12H4221223210000
  HHHHHHHH2124H422HHH3H100011111 HHHHHHHH32HHHH11233H210001H22H HHHHHHHHHHHH421001232101122H21 HHHHHHHHHHHH100001H2H101H11110
`.replace(/\s/g, "")};

const editor = new Editor(EXAMPLE, remember), play = new Play(remember, analyse), open = listen(analyse);

/** @type {Editor | Play} */
let mode = editor;

/** The address that the page shows, which is not to be read again. */
let shown = "", retry = 0, following = false;

/** @param {boolean} isStep whether Back should return to the address before */
function remember(isStep) {
  shown = "#" + mode.address;
  const address = location.pathname + shown, browsersPatience = 1000;
  if (location.hash === shown && !location.search) return;
  clearTimeout(retry);
  try {
    history[isStep && !following ? "pushState" : "replaceState"](null, "", address);
  } finally {
    // Browsers refuse or ignore changes that come too fast.
    if (location.hash !== shown) retry = setTimeout(remember, browsersPatience, false);
  }
}

/** @param {Editor | Play} next */
function enter(next) {
  mode.hide();
  mode = next;
  editor.root.hidden = mode !== editor;
  play.root.hidden = mode !== play;
  $("#to-editor").ariaPressed = String(mode === editor);
  $("#to-play").ariaPressed = String(mode === play);
  $("#unstarted").hidden = true;
  fit();
  mode.show();
}

function fit() { mode.board.fit(16); }

/** @param {Editor | Play} next */
function go(next) {
  say();
  enter(next);
  remember(true);
}

/** @param {Position} position */
function analyse(position) {
  editor.load(position);
  go(editor);
}

/** Shows what the address holds. One that is damaged stays as it is, for the person to mend. */
async function follow() {
  const address = new URLSearchParams(location.hash.slice(1) || location.search), code = address.get("analysis"), text = address.get("text");
  clearTimeout(retry);
  following = true;
  try {
    if (address.has("board")) {
      await play.load(address);
      go(play);
    } else if (code !== null || text !== null) {
      field("#trust").checked = address.get("flags") !== "ignore";
      await open(text ?? "analysis=" + code);
    }
  } finally {
    following = false;
  }
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    say(document.documentElement.dataset.engine === "wasm" ? "The link is copied." : "The link is copied. Others can paste it into their own sweeplab web.");
  } catch {
    say("Copy this link: " + location.href, "warning");
  }
}

$("#to-editor").onclick = () => go(editor);
$("#to-play").onclick = () => go(play);
$("#share").onclick = share;
$("#message").ondblclick = () => say();
menu("#export", format => mode.position && save(format, mode.position, mode.board).catch(complain));
addEventListener("resize", fit);
addEventListener("popstate", () => location.hash === shown || follow().catch(complain));

try {
  const {solvers, position} = await ask("start", {}), watched = find("#solver", HTMLSelectElement);
  watched.append(...solvers.map(name => new Option(name, name, name === "search", name === "search")));
  editor.position = position ?? EXAMPLE;
  await follow();
} catch (error) {
  complain(error);
}
if (!shown) {
  enter(editor);
  if (!location.hash && !location.search) remember(false);
}
