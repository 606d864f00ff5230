// Joins the browser's events and frames to the page.

import { css } from "./brush.js";
import { Page, now } from "./page.js";
import { Painter } from "./painter.js";
import { sendMessages } from "./referee.js";
import { firstLevel, options, theme } from "./settings.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2]; // An event's `button`.
const MARGIN = 8; // CSS pixels of bare page, which show that the game is not cut off.
const CTRL_KEY = 17;
const R_KEY = 82; // Google's page goes by this code, which a Cyrillic layout gives too.

const container = document.getElementById("game");
const page = new Page(firstLevel);
let painter;
let fit = 1;
// Like Google's page, this keeps its own note of what is down. On macOS an event's `buttons` can
// be empty after an instant click.
const held = new Set();
let ctrlHeld = false;

document.body.style.background = css(theme.page);
if (options.has("x")) container.style.margin = `${options.get("y")}px 0 0 ${options.get("x")}px`;

function pointOf(event) {
  const corner = container.getBoundingClientRect();
  return [(event.clientX - corner.x) / fit, (event.clientY - corner.y) / fit];
}

// Shrink a game that is too large for the window, to tiles of whole pixels, and centre it.
function fitToWindow() {
  const { offsetWidth: width, offsetHeight: height, offsetLeft: left, offsetTop: top } = container;
  const room = Math.min((innerWidth - 2 * MARGIN) / width, (innerHeight - 2 * MARGIN) / height);
  const pixels = page.game.level.tile * devicePixelRatio;
  fit = room >= 1 || options.has("x") ? 1 : Math.max(1, Math.floor(room * pixels)) / pixels;
  const whole = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
  const x = whole((innerWidth - fit * width) / 2) - left;
  const y = whole((innerHeight - fit * height) / 2) - top;
  container.style.transform = fit < 1 ? `translate(${x}px, ${y}px) scale(${fit})` : "";
}
addEventListener("resize", fitToWindow);

const isChord = () => held.has(MIDDLE) || (held.has(LEFT) && held.has(RIGHT));
const hover = (event) => page.hover(pointOf(event), isChord());

function moveOf(event) {
  if (isChord()) return "chord";
  return event.button === RIGHT || ctrlHeld ? "flag" : "dig";
}

addEventListener("mousedown", (event) => {
  event.preventDefault();
  held.add(event.button);
  if (event.button <= RIGHT) page.press(pointOf(event), moveOf(event), event.timeStamp / 1000);
  hover(event);
});
addEventListener("mouseup", (event) => {
  event.preventDefault(); // On Linux, a middle click would wait for the clipboard.
  held.delete(event.button);
  hover(event);
});
addEventListener("mousemove", hover);
addEventListener("contextmenu", (event) => event.preventDefault());
document.documentElement.addEventListener("mouseleave", () => {
  held.clear();
  page.scene.light([]);
});

addEventListener("keyup", (event) => {
  if (event.keyCode === CTRL_KEY) ctrlHeld = false;
});
addEventListener("keydown", (event) => {
  if (event.keyCode === CTRL_KEY) ctrlHeld = true;
  if (event.ctrlKey || event.metaKey) return;
  if (event.keyCode === R_KEY || (page.game.isOver && [" ", "Enter"].includes(event.key))) {
    event.preventDefault();
    page.start();
  }
});

function frame() {
  sendMessages(); // Painting would hold them up.
  if (painter?.scene !== page.scene || painter.ratio !== devicePixelRatio) {
    painter = new Painter(page.scene, container);
    fitToWindow();
  }
  painter.paint(now());
  page.countFrame();
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
