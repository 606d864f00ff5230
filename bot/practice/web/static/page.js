// What the pointer and the keys do to the games. Places are CSS pixels from the header's corner.

import { Game } from "./game.js";
import { deal, tell } from "./referee.js";
import { Scene } from "./scene.js";
import { levels, looks, motion, options } from "./settings.js";

// When the browser asks for the third frame, it has put the first on the screen.
const FRAMES_UNTIL_SHOWN = 3;

export const now = () => performance.now() / 1000;

const contains = ({ x: left, y: top, width, height }, [x, y]) =>
  x >= left && x < left + width && y >= top && y < top + height;

export class Page {
  number = 0;
  #tutorial = true; // Until the first button down on this page.

  constructor(level) {
    this.start(level);
  }

  // Put up a fresh board. If the last was never dug, its number is used again.
  start(level = this.game.level) {
    if (this.game && this.game.state !== "fresh") this.number++;
    this.game = new Game(level, (first) => deal(level, this.number, first));
    this.scene = new Scene(this.game, this.#tutorial);
    this.clicks = this.freshFrames = 0;
  }

  countFrame() {
    if (this.game.state === "fresh" && ++this.freshFrames === FRAMES_UNTIL_SHOWN) this.#tell("ready");
  }

  hover(point, chordHeld) {
    const tile = this.#tileAt(point);
    if (!tile || this.game.isOver) return this.scene.light([]);
    const around = chordHeld ? tile.neighbours.filter((other) => other.covered) : [];
    this.scene.light([tile, ...around]);
  }

  // The move is "dig", "flag" or "chord". The time is when the button went down.
  press(point, move, time) {
    const { scene, game } = this;
    const { layout } = game.level;
    const tile = this.#tileAt(point);
    if (time >= scene.cardDue) {
      if (move === "dig" && contains(layout.won_button, point)) this.start();
    } else if (scene.menuOpen) {
      scene.menuOpen = false;
      const name = Object.keys(layout.menu).find((name) => contains(layout.menu[name], point));
      if (name) this.start(levels[name]);
    } else if (contains(layout.menu_button, point)) {
      scene.menuOpen = true;
    } else if (tile && game.isOver) {
      this.#showCardSooner(move, time);
    } else if (tile) {
      scene.firstPress = Math.min(scene.firstPress, time);
      this.#tutorial = false;
      this.#play(tile, move);
    }
  }

  #tileAt([x, y]) {
    const size = this.game.level.tile;
    return this.game.at(Math.floor(x / size), Math.floor((y - looks.HEADER_HEIGHT) / size));
  }

  #showCardSooner(move, time) {
    if (time < this.scene.ended + motion.HURRY_SECONDS) this.scene.cardDue -= motion.HURRY_GAIN;
    else if (move === "dig") this.scene.cardDue = time;
  }

  #play(tile, move) {
    const { scene, game } = this;
    const changed = game[move](tile);
    const time = now();
    this.clicks++;
    if (options.has("tell")) this.#tellNumbers(changed);
    scene.show(changed, time);
    if (game.state !== "fresh") scene.started = Math.min(scene.started, time);
    if (game.state === "won") scene.win(time);
    if (game.state === "lost") scene.lose(time);
    if (game.isOver) this.#report(time);
  }

  #tellNumbers(changed) {
    const opened = changed.filter((tile) => tile.open && !tile.mine);
    const numbers = opened.map((tile) => [...tile.position, tile.number]);
    if (numbers.length) this.#tell("opened", { numbers });
  }

  #report(time) {
    const { game, clicks } = this;
    this.#tell("ended", {
      seconds: time - this.scene.firstPress,
      clicks,
      fatal: game.fatal?.position ?? null,
      mines: game.tiles.filter((tile) => tile.mine).map((tile) => tile.position),
    });
  }

  #tell(kind, message = {}) {
    tell(kind, { level: this.game.level.name, number: this.number, ...message });
  }
}
