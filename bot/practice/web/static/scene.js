// How each tile of one game looks at each moment.

import { mix } from "./brush.js";
import { Pieces, anyOf, between } from "./pieces.js";
import { looks, motion, theme } from "./settings.js";

const progress = (elapsed, seconds) => Math.max(0, Math.min(1, elapsed / seconds));

export class Scene {
  firstPress = Infinity;
  started = Infinity;
  ended = Infinity;
  cardDue = Infinity;
  menuOpen = false;
  #lit = [];
  #flags = new Map(); // When each was planted. Unlike the game's, they fly off after a win.
  #crossed = new Set();
  #blasts = new Map();
  #repaintUntil = new Map();
  #schedule = [];

  constructor(game, tutorial) {
    this.game = game;
    this.tutorial = tutorial;
    this.pieces = new Pieces(game.level.tile);
  }

  show(changed, time) {
    for (const tile of changed) {
      this.#unflag(tile, time);
      if (tile.flagged) this.#plant(tile, time);
      else if (tile.open && tile.mine) this.#blast(tile, time);
      else if (tile.open) this.#uncover(tile, time);
    }
  }

  light(tiles) {
    if (tiles.length === this.#lit.length && tiles[0] === this.#lit[0]) return;
    this.#repaint([...this.#lit, ...tiles], 0);
    this.#lit = tiles;
  }

  win(time) {
    [this.ended, this.cardDue] = [time, time + motion.WIN_CARD_START];
    const waterDone = time + motion.WATER_START + motion.SWEEP_SECONDS + motion.WATER_SECONDS;
    for (const tile of this.game.tiles) {
      this.#repaint([tile], tile.open ? waterDone : time + motion.FLASH_SECONDS);
      if (!tile.open) this.pieces.sowFlowers(tile, time);
      const flagOff = time + motion.FLAGS_OFF_START + this.#rowDelay(tile);
      if (tile.flagged) this.#schedule.push([flagOff, () => this.#unflag(tile, flagOff)]);
    }
  }

  lose(time) {
    this.ended = time;
    const hidden = this.game.tiles.filter((tile) => tile.mine && tile.covered);
    while (hidden.length) {
      const [mine] = hidden.splice(Math.floor(Math.random() * hidden.length), 1);
      const due = (time += between(motion.BLAST_GAP));
      this.#schedule.push([due, () => this.#blast(mine, due)]);
    }
    this.#schedule.push([time, () => this.#crossOutWrongFlags()]);
    this.cardDue = time + motion.LOSS_CARD_GAP;
  }

  // Go on to that time, and return the tiles that may look different now.
  advance(time) {
    for (const [due, action] of this.#schedule) if (due <= time) action();
    this.#schedule = this.#schedule.filter(([due]) => due > time);
    const changing = [...this.#repaintUntil.keys()];
    for (const [tile, until] of this.#repaintUntil) {
      if (until <= time) this.#repaintUntil.delete(tile);
    }
    return changing;
  }

  shake(time) {
    const age = time - (this.game.state === "lost" ? this.ended : this.started);
    const reach = age < 0 ? 0 : motion.SHAKE_REACH * (1 - progress(age, motion.SHAKE_SECONDS));
    return [between([-reach, reach]), between([-reach, reach])];
  }

  seconds(time) {
    const seconds = Math.min(time, this.ended) - this.started;
    return Math.floor(Math.max(0, Math.min(looks.LONGEST_TIME, seconds)));
  }

  look(tile, time) {
    if (this.#blasts.has(tile)) return this.#mineLook(tile, time);
    return tile.open ? this.#dirtLook(tile, time) : this.#grassLook(tile, time);
  }

  #grassLook(tile, time) {
    let ground = theme.grass[tile.parity];
    if (this.game.state === "won") {
      const flash = 1 - progress(time - this.ended, motion.FLASH_SECONDS);
      ground = mix(ground, looks.WHITE, motion.FLASH_WHITE * flash);
    } else if (this.#lit.includes(tile)) {
      ground = mix(ground, looks.WHITE, looks.HOVER_WHITE);
    }
    if (this.#crossed.has(tile)) return { ground, mark: "cross" };
    if (!this.#flags.has(tile)) return { ground };
    const planted = progress(time - this.#flags.get(tile), motion.PLANTING_SECONDS);
    const growth = Math.ceil(planted * motion.PLANTING_FRAMES) / motion.PLANTING_FRAMES;
    return { ground, mark: "flag", growth };
  }

  #mineLook(tile, time) {
    const { colour, since } = this.#blasts.get(tile);
    const fresh = 1 - progress(time - since, motion.MINE_FADE_SECONDS);
    const ground = mix(colour, looks.WHITE, motion.MINE_WHITE * fresh);
    return { ground, mark: "mine", ink: mix(colour, looks.BLACK, looks.MINE_DISC_BLACK) };
  }

  #dirtLook(tile, time) {
    const mark = tile.number;
    let [ground, ink] = [theme.dirt[tile.parity], looks.DIGIT_COLOURS[mark - 1]];
    if (mark && this.#lit.includes(tile)) ground = mix(ground, looks.WHITE, looks.HOVER_WHITE);
    if (this.game.state === "won") {
      const age = time - this.ended - motion.WATER_START - this.#rowDelay(tile);
      const [water, depth] = [looks.WATER[tile.parity], progress(age, motion.WATER_SECONDS)];
      [ground, ink] = [mix(ground, water, depth), mix(ink, water, depth)];
    }
    const grass = tile.neighbours.filter((other) => !other.open || other.mine);
    const edges = grass.map((other) => [other.column - tile.column, other.row - tile.row]);
    return { ground, mark, ink, edges };
  }

  #rowDelay(tile) {
    return (motion.SWEEP_SECONDS * tile.row) / this.game.level.rows;
  }

  // Have the tiles repainted in every frame up to the first one after that time.
  #repaint(tiles, until) {
    for (const tile of tiles) {
      this.#repaintUntil.set(tile, Math.max(until, this.#repaintUntil.get(tile) ?? 0));
    }
  }

  #plant(tile, time) {
    this.#flags.set(tile, time);
    this.#repaint([tile], time + motion.PLANTING_SECONDS);
  }

  #unflag(tile, time) {
    if (!this.#flags.delete(tile)) return;
    this.#repaint([tile], time);
    this.pieces.throw("flag", looks.FLAG_RED, tile, time);
  }

  #uncover(tile, time) {
    this.#repaint([tile, ...tile.neighbours.filter((other) => other.open)], time);
    this.pieces.throw("square", theme.grass[tile.parity], tile, time);
  }

  #blast(mine, time) {
    const [colour, upSpeed] = [anyOf(looks.MINE_COLOURS), between(motion.BLAST_UP_SPEED)];
    this.#blasts.set(mine, { colour, since: time });
    this.#repaint([mine], time + motion.MINE_FADE_SECONDS);
    this.pieces.scatterConfetti(colour, mine, time);
    this.pieces.throw("square", theme.grass[mine.parity], mine, time, { upSpeed });
  }

  #crossOutWrongFlags() {
    this.#crossed = new Set(this.game.tiles.filter((tile) => tile.flagged && !tile.mine));
    this.#repaint(this.#crossed, 0);
  }
}
