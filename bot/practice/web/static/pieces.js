// What moves over the field: flying grass and flags, confetti and flowers.

import { css, mix, pathOf } from "./brush.js";
import { art, looks, motion } from "./settings.js";

export const between = ([low, high]) => low + Math.random() * (high - low);
export const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

const PATHS = Object.fromEntries(
  Object.entries(art.PIECES).map(([name, outlines]) => [name, pathOf(outlines)]),
);

export class Pieces {
  all = [];

  constructor(tileSize) {
    this.tileSize = tileSize;
  }

  throw(outline, colour, tile, born, details = {}) {
    const [x, y] = tile.position.map((index) => (index + 0.5) * this.tileSize);
    this.all.push({
      outline, colour, born, x, y,
      size: between(motion.GRASS_SIZE),
      growth: motion.GRASS_GROWTH,
      fullSize: 1,
      sideSpeed: between(motion.SIDE_SPEED),
      upSpeed: between(motion.UP_SPEED),
      spin: between(motion.SPIN),
      gravity: motion.GRAVITY,
      ...details,
    });
  }

  scatterConfetti(colour, tile, time) {
    for (let count = 0; count < motion.CONFETTI_PER_MINE; count++) {
      const details = { size: between(motion.CONFETTI_SIZE), growth: motion.CONFETTI_GROWTH };
      this.throw("confetti", colour, tile, time, details);
    }
  }

  sowFlowers(tile, time) {
    for (let count = 0; count < motion.FLOWERS_PER_TILE; count++) {
      const [x, y] = tile.position.map((at) => (at + between(motion.FLOWER_PLACE)) * this.tileSize);
      this.throw("flower", anyOf(looks.MINE_COLOURS), tile, time + between(motion.FLOWER_START), {
        x, y, size: 0, growth: motion.FLOWER_GROWTH, fullSize: between(motion.FLOWER_SIZE),
        sideSpeed: 0, upSpeed: 0, spin: 0, gravity: 0,
      });
    }
  }

  // Whether any piece is still in the air, or growing.
  get moving() {
    return this.all.some((piece) => !piece.grown);
  }

  paint(pen, density, [left, top], time) {
    const sizeOf = (piece) => piece.size + piece.growth * (time - piece.born);
    this.all = this.all.filter((piece) => piece.born >= time || sizeOf(piece) > 0);
    for (const piece of this.all) {
      const age = time - piece.born;
      if (age < 0) continue;
      piece.grown = piece.growth > 0 && sizeOf(piece) >= piece.fullSize;
      const x = left + piece.x + piece.sideSpeed * age;
      const y = top + piece.y + ((piece.gravity * age) / 2 - piece.upSpeed) * age;
      const width = Math.min(piece.fullSize, sizeOf(piece)) * this.tileSize * density;
      pen.setTransform(width, 0, 0, width, x * density, y * density);
      pen.rotate((piece.spin * age * Math.PI) / 180);
      pen.translate(-0.5, -0.5);
      pen.fillStyle = css(mix(piece.colour, looks.BLACK, piece.gravity && motion.DARKENING * age));
      pen.fill(PATHS[piece.outline]);
    }
    pen.resetTransform();
  }
}
