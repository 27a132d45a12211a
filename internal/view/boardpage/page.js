// Probabilities come in hundredths of a percent. See data.go for the rest.
const CERTAIN = 10000, COMMON = -1;

const $ = (selector, within = document) => within.querySelector(selector);

function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), {className, textContent});
}

// A Panel draws one game of a show.
class Panel {
  constructor(show, game, go) {
    this.show = show;
    this.game = game;
    this.root = $("section", $("template").content).cloneNode(true);
    this.root.style.setProperty("--columns", show.width + 1);
    $("h2", this.root).textContent = game.label;
    $(".result", this.root).textContent = game.result;
    $(".save", this.root).onclick = () => this.save();

    this.board = new Board($(".frame", this.root));
    this.board.resize(show.width, show.height);
    this.cells = this.board.cells;
    this.board.grid.onmouseover = event => this.point(this.board.cellOf(event));
    this.rows = game.guesses.map(guess => {
      const row = $("tbody", this.root).insertRow();
      for (const text of [guess.moment + 1, guess.cell, guess.risk, guess.lowest, guess.remark]) {
        row.insertCell().textContent = text;
      }
      row.classList.toggle("blunder", guess.blunder);
      row.onclick = () => go(guess.step);
      return row;
    });
    if (game.guesses.length === 0) {
      $(".list", this.root).replaceChildren(element("p", "note", "It made no guess."));
    }
  }

  get ended() { return this.moment === this.game.moves.length; }

  isOpen(i) { return this.game.opens[i] > 0 && this.game.opens[i] <= this.moment; }

  place(i) { return this.board.place(i); }

  point(i) {
    this.pointed = i;
    if (this.cells[i]) this.cells[i].title = this.describe(i);
  }

  describe(i) {
    const known = this.odds && !this.isOpen(i);
    return this.place(i) + (known ? `: ${this.odds[i] / 100}% a mine` : "");
  }

  // oddsBefore adds up the changes as far as the n-th guess.
  oddsBefore(n) {
    const odds = new Int16Array(this.cells.length).fill(COMMON);
    for (const {changes} of this.game.guesses.slice(0, n + 1)) {
      for (let k = 0, i = 0; k < changes.length; k += 2) {
        odds[i += changes[k]] = changes[k + 1];
      }
    }
    return odds.map(value => value === COMMON ? this.game.guesses[n].common : value);
  }

  draw(moment) {
    this.moment = moment;
    const {game} = this, n = game.guesses.findIndex(guess => guess.moment === moment), guess = game.guesses[n];
    this.odds = guess?.counted ? this.oddsBefore(n) : null;
    const chosen = this.ended ? game.fatal : game.moves[moment], safest = new Set(guess?.safest);
    let opened = 0;
    this.board.draw(i => {
      opened += this.isOpen(i);
      const look = this.look(i);
      return {...look, marks: (look.marks ?? "") + (i === chosen ? " chosen" : "") + (safest.has(i) ? " safest" : "")};
    });
    this.point(this.pointed);
    $(".analyse", this.root).href = analyser() + "#text=" + encodeURIComponent(this.mineFile());
    $(".outcome", this.root).textContent = this.ended ? game.outcome : "";

    const move = this.ended ? "" : `move ${moment + 1} of ${game.moves.length}, `;
    $(".progress", this.root).textContent = `${move}${opened} open`;
    const caption = $(".caption", this.root);
    caption.textContent = this.ended ? game.ending : guess?.caption ?? `${this.place(chosen)} is safe`;
    caption.classList.toggle("blunder", guess?.blunder ?? false);
    $(".frame", this.root).ariaLabel = caption.textContent;
    this.rows.forEach((row, k) => row.ariaCurrent = k === n);
    revealInFrame(this.cells[chosen]);
    revealInFrame(this.rows[n]);
  }

  look(i) {
    const symbol = this.game.layout[i];
    if (this.isOpen(i)) {
      return {number: Number(symbol)};
    }
    return this.odds ? {risk: this.odds[i] / CERTAIN} : {marks: this.ended && symbol === "*" ? "mine" : ""};
  }

  mineFile() {
    const {height, width, mines} = this.show, {layout} = this.game;
    let text = `${width}x${height}x${mines}\n`;
    for (let i = 0; i < layout.length; i++) {
      text += (this.isOpen(i) ? layout[i] : "H") + (i % width === width - 1 ? "\n" : "");
    }
    return text;
  }

  save() {
    const link = document.createElement("a");
    link.href = "data:application/octet-stream," + encodeURIComponent(this.mineFile());
    link.download = `${this.game.stem}-${this.ended ? "end" : "move" + (this.moment + 1)}.mine`;
    link.click();
  }
}

function analyser() {
  const address = $("#analyser").value.replace(/#.*/, "");
  return /^https?:/.test(address) ? address : data.analyser;
}

let show, panels, step;

// Each button leads to a step, or to none.
const targets = {
  "start": () => 0,
  "previous-guess": () => show.stops.findLast(stop => stop < step) ?? 0,
  "back": () => step - 1,
  "forward": () => step + 1,
  "next-guess": () => show.stops.find(stop => stop > step) ?? show.steps.length - 1,
  "end": () => show.steps.length - 1,
  "parting": () => show.parting,
};
const keys = {
  Home: "start", p: "previous-guess", ArrowLeft: "back", ArrowRight: "forward", n: "next-guess", End: "end", d: "parting",
};

function go(to) {
  if (!show.steps[to]) return;
  $("#slider").value = step = to;
  panels.forEach((panel, i) => panel.draw(show.steps[step][i]));
  for (const [id, target] of Object.entries(targets)) {
    $("#" + id).ariaDisabled = !show.steps[target()] || target() === step;
  }
  remember("replaceState");
}

// Browsers refuse or ignore changes of the address that come too fast, so the last is tried again.
let retry;
function remember(how) {
  const address = `#game=${data.shows.indexOf(show) + 1}&step=${step}`;
  clearTimeout(retry);
  try {
    history[how](null, "", address);
  } finally {
    if (location.hash !== address) retry = setTimeout(remember, 1000, how);
  }
}

function follow() {
  const address = new URLSearchParams(location.hash.slice(1)), n = address.get("game") - 1;
  load(data.shows[n] ? n : 0, address.get("step"));
}

function fit() {
  panels.forEach(panel => panel.board.fit(8));
}

function load(n, at) {
  show = data.shows[n];
  $("#shows").selectedIndex = n;
  $("h1").textContent = show.title;
  $("#notes").replaceChildren(
    ...show.warnings.map(text => element("p", "warning", text)),
    element("p", "verdict", show.verdict));
  $("#parting").hidden = show.parting < 0;
  $("#slider").max = show.steps.length - 1;
  panels = show.games.map(game => new Panel(show, game, go));
  $("main").replaceChildren(...panels.map(panel => panel.root));
  fit();
  go(/^\d+$/.test(at) && show.steps[at] ? Number(at) : show.first);
}

for (const [id, target] of Object.entries(targets)) {
  $("#" + id).onclick = () => go(target());
}
$("#slider").oninput = event => go(event.target.valueAsNumber);
$("#analyser").value = data.analyser;
$("#analyser").oninput = () => {
  const {protocol, host} = URL.parse(analyser()) ?? {};
  $("#serve").textContent = protocol === "http:" ? "sweeplab web --listen " + host : "the static site there";
  if (show) go(step);
};
$("#analyser").oninput();
$("#shows").append(...data.shows.map(({summary}) => new Option(summary)));
$("#shows").hidden = data.shows.length === 1;
$("#shows").onchange = event => {
  history.pushState(null, "");
  load(event.target.selectedIndex);
};
onpopstate = follow;
onresize = fit;
document.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === $("#analyser")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "s") {
    panels.at(event.shiftKey ? -1 : 0).save();
  } else if (keys[key]) {
    event.preventDefault();
    go(targets[keys[key]]());
  }
};
follow();
