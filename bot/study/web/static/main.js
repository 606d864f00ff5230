// Sends what the user does to the server, and shows the view that comes back.

import { Board } from "./board.js";
import { byId, capitalised } from "./elements.js";
import { paintMarks } from "./marks.js";
import { showProgress } from "./progress.js";

const OWN_MISSES = "my own misses";
const GONE = "The game has stopped. Run `practice` again, and use the page that it opens.";
const KEYS = { h: "hint", u: "undo", n: "next", ",": "back", ".": "forward" };
const TICK_MS = 200;
const MOST_DOTS = 5;

let view, viewedAt, page = 0, queue = Promise.resolve(), waiting = 0;

const board = new Board(byId("tiles"), (action, tile) => send({ do: action, tile }));

// Requests go one at a time, so that quick clicks keep their order.
function send(request) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue.then(() => ask(request)).catch(warn).finally(() => (document.body.ariaBusy = --waiting > 0));
}

async function ask(request) {
  const answer = await fetch("do", { method: "POST", body: JSON.stringify(request) }).catch(() => {
    throw new Error(GONE);
  });
  if (!answer.ok) {
    if (view) show(); // A menu goes back to what is being played.
    throw new Error(await answer.text());
  }
  [view, viewedAt, page] = [await answer.json(), performance.now(), 0];
  show();
}

function warn({ message }) {
  Object.assign(byId("trouble"), { textContent: message, hidden: !message });
}

function show() {
  const isDrill = view.mode === "drill";
  const isOver = !view.isOpen && view.state !== "fresh";
  Object.assign(document.body.dataset, { mode: view.mode, state: view.state, hinted: view.isHinted });
  document.querySelector("main").hidden = false;
  warn({ message: view.trouble });
  byId("play").ariaPressed = !isDrill;
  byId("drill").ariaPressed = isDrill;
  fill(byId("level"), view.levels, view.level);
  fill(byId("pattern"), [...view.patterns, OWN_MISSES], view.pattern ?? OWN_MISSES);

  Object.assign(byId("mines"), { textContent: view.state === "won" ? 0 : view.minesLeft, hidden: view.minesLeft === null });
  byId("score").textContent = view.score;
  Object.assign(byId("best"), { textContent: `Best ${view.best?.toFixed(1)}`, hidden: view.best == null });
  byId("best").classList.toggle("forfeited", Boolean(view.wasHelped));
  showClock();

  byId("hint").textContent = view.isHinted ? "More" : "Hint";
  byId("hint").ariaDisabled = !view.hasHint;
  byId("undo").ariaDisabled = !view.canUndo;
  byId("next").textContent = isDrill ? (isOver ? "Next drill" : "Skip") : "New game";
  byId("next").classList.toggle("primary", isOver && view.state !== "lost");
  byId("again").hidden = view.state !== "lost";
  byId("title").textContent = view.title;
  showProgress(view.progress);
  turnTo(page);
}

function fill(menu, names, chosen) {
  if (!menu.length) menu.append(...names.map((name) => new Option(capitalised(name), name)));
  menu.value = chosen;
}

function showClock() {
  const { seconds = 0, isOpen } = view;
  const running = Math.floor(seconds + (performance.now() - viewedAt) / 1000);
  byId("clock").textContent = `${isOpen ? running : seconds && seconds.toFixed(1)} s`;
}

function turnTo(wanted) {
  const { slides } = view;
  page = (wanted + slides.length) % slides.length;
  const { board: lines, shapes, words } = slides[page];
  const [columns, rows] = [lines[0].length, lines.length];
  byId("game").style.setProperty("--columns", columns);
  byId("game").style.setProperty("--rows", rows);
  byId("tiles").classList.toggle("now", page === 0);
  board.show(lines);
  paintMarks(byId("marks"), shapes, columns, rows);
  byId("words").replaceChildren(...words.map(paragraph));
  byId("paging").hidden = slides.length === 1;
  const place = `${page + 1} of ${slides.length}`;
  const dots = slides.map((_, index) => (index === page ? "●" : "○")).join("");
  Object.assign(byId("page"), { ariaLabel: place, textContent: slides.length > MOST_DOTS ? place : dots });
}

function paragraph(runs) {
  const element = document.createElement("p");
  for (const [text, tint] of runs) {
    const name = Object.assign(document.createElement("mark"), { textContent: text });
    name.style.background = tint;
    element.append(tint ? name : text);
  }
  return element;
}

const CLICKS = {
  play: () => send({ do: "play" }),
  drill: () => view.mode === "drill" || send({ do: "drill" }),
  suggested: () => {
    send({ do: "drill" });
    scrollTo(0, 0);
  },
  hint: () => send({ do: "hint" }),
  undo: () => send({ do: "undo" }),
  again: () => send({ do: "undo" }),
  next: () => send({ do: "next" }),
  back: () => turnTo(page - 1),
  forward: () => turnTo(page + 1),
  flagging: () => (byId("flagging").ariaPressed = board.isFlagging = !board.isFlagging),
};
for (const [id, act] of Object.entries(CLICKS)) byId(id).addEventListener("click", act);

byId("level").addEventListener("change", ({ target }) => send({ do: "play", level: target.value }));
byId("pattern").addEventListener("change", ({ target }) =>
  send(target.value === OWN_MISSES ? { do: "misses" } : { do: "drill", pattern: target.value }));

addEventListener("keydown", (event) => {
  if (!view || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  // In a layout with no Latin letters, a key goes by its place.
  const typed = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const key = typed.length === 1 ? typed.toLowerCase() : typed;
  if (event.repeat && key.length === 1) return;
  if (key in KEYS) CLICKS[KEYS[key]]();
  if (key in KEYS || board.press(key)) event.preventDefault();
});

setInterval(() => view && showClock(), TICK_MS);
send({ do: "look" });
