// Joins the browser's events and frames to the page.

import { css } from "./brush.js";
import { Page, now } from "./page.js";
import { Painter } from "./painter.js";
import { sendMessages } from "./referee.js";
import { firstLevel, options, theme } from "./settings.js";

const [LEFT, MIDDLE, RIGHT] = [1, 4, 2]; // The bits of an event's `buttons`.
const R_KEY = 82; // Google's page goes by this code, which a Cyrillic layout gives too.

const container = document.getElementById("game");
const page = new Page(firstLevel);
let painter;

document.body.style.background = css(theme.page);
if (options.has("x")) container.style.margin = `${options.get("y")}px 0 0 ${options.get("x")}px`;

function pointOf(event) {
  const corner = container.getBoundingClientRect();
  return [event.clientX - corner.x, event.clientY - corner.y];
}

const isChord = ({ buttons }) => Boolean(buttons & MIDDLE || (buttons & LEFT && buttons & RIGHT));
const hover = (event) => page.hover(pointOf(event), isChord(event));

function moveOf(event) {
  if (isChord(event)) return "chord";
  return event.button === 2 || event.ctrlKey ? "flag" : "dig";
}

addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (event.button <= 2) page.press(pointOf(event), moveOf(event), event.timeStamp / 1000);
  hover(event);
});
addEventListener("mouseup", (event) => {
  event.preventDefault(); // On Linux, a middle click would wait for the clipboard.
  hover(event);
});
addEventListener("mousemove", hover);
addEventListener("contextmenu", (event) => event.preventDefault());
document.documentElement.addEventListener("mouseleave", () => page.scene.light([]));

addEventListener("keydown", (event) => {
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
  }
  painter.paint(now());
  page.countFrame();
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
