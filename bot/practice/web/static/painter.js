// Shows a scene: the header, the field and what lies over them, each on a canvas of its own.

import { canvasAt, draw } from "./brush.js";
import { Canvas } from "./canvas.js";
import { looks, motion } from "./settings.js";

// A picture from art.py, drawn again only when its text changes.
class Overlay {
  constructor(picture) {
    this.shapes = picture.shapes;
    this.element = canvasAt(picture, devicePixelRatio);
  }

  show(visible, values = {}) {
    if (this.element.hidden === visible) this.element.hidden = !visible;
    const text = JSON.stringify(values);
    if (!visible || text === this.text) return;
    this.text = text;
    const pen = this.element.getContext("2d");
    pen.resetTransform();
    pen.clearRect(0, 0, this.element.width, this.element.height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    draw(pen, this.shapes, values);
  }
}

export class Painter {
  constructor(scene, container) {
    const { layout, columns, rows, tile } = scene.game.level;
    this.scene = scene;
    this.ratio = devicePixelRatio;
    this.canvas = new Canvas(scene);
    container.style.width = `${columns * tile}px`;
    container.style.height = `${looks.HEADER_HEIGHT + rows * tile}px`;
    container.replaceChildren(this.canvas.element);

    const add = (picture) => {
      const overlay = new Overlay(picture);
      container.append(overlay.element);
      return overlay;
    };
    for (const picture of [layout.header, layout.menu_button]) add(picture).show(true);
    this.counter = add(layout.counter);
    this.timer = add(layout.timer);
    this.tutorial = add(layout.tutorial);
    this.menu = Object.values(layout.menu).map(add);
    this.shade = container.appendChild(document.createElement("div"));
    this.shade.id = "shade";
    this.shade.style.background = `rgb(0 0 0 / ${looks.CARD_SHADE_BLACK})`;
    this.cards = {
      won: [layout.won_card, layout.won_button].map(add),
      lost: [layout.lost_card, layout.lost_button].map(add),
    };
  }

  paint(time) {
    const { scene } = this;
    const timer = String(scene.seconds(time)).padStart(3, "0");
    this.canvas.paint(time);
    this.counter.show(true, { counter: scene.game.counter });
    this.timer.show(true, { timer });
    const fading = Math.max(0, (time - scene.firstPress) / motion.TUTORIAL_FADE_SECONDS);
    const faded = scene.tutorial ? fading : 1;
    this.tutorial.show(faded < 1);
    if (faded < 1) this.tutorial.element.style.opacity = 1 - faded;
    for (const item of this.menu) item.show(scene.menuOpen);
    const cardUp = time >= scene.cardDue;
    if (this.shade.hidden === cardUp) this.shade.hidden = !cardUp;
    for (const [state, parts] of Object.entries(this.cards)) {
      for (const part of parts) part.show(cardUp && state === scene.game.state, { timer });
    }
  }
}
