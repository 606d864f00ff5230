// Paints a scene's field. The tiles are kept from frame to frame; only what changed is redone.

import { canvasAt, css, draw } from "./brush.js";
import { art, looks, options, theme } from "./settings.js";

const HIGHEST_DENSITY = 2;

export class Canvas {
  constructor(scene) {
    const { columns, rows, tile } = scene.game.level;
    const place = { x: 0, y: looks.HEADER_HEIGHT, width: columns * tile, height: rows * tile };
    this.scene = scene;
    this.density = options.has("stretched") ? 1 : Math.min(devicePixelRatio, HIGHEST_DENSITY);
    this.pitch = tile * this.density;
    this.edgeWidth = Math.max(1, Math.round(Math.round(looks.EDGE_WIDTH * tile) * this.density));
    this.element = canvasAt(place, this.density);
    this.pen = this.element.getContext("2d", { alpha: false });
    // An opaque canvas would get text with coloured fringes on some screens.
    this.tilePen = canvasAt(place, this.density).getContext("2d");
    const size = looks.DIGIT_SIZE * this.pitch;
    this.tilePen.font = options.has("serif") ? `bold ${size}px serif` : `${size}px Bold`;
    this.tilePen.textAlign = "center";
    this.unpainted = scene.game.tiles;
  }

  paint(time) {
    const { scene, density, pen } = this;
    const changed = [...this.unpainted, ...scene.advance(time)];
    const [x, y] = scene.shake(time);
    const shaken = x !== 0 || y !== 0;
    if (!changed.length && !shaken && !this.wasShaken && !scene.pieces.moving) return;
    for (const tile of changed) this.#paintTile(tile, scene.look(tile, time));
    if (this.unpainted.length) pen.drawImage(this.tilePen.canvas, 0, 0);
    pen.drawImage(this.tilePen.canvas, x * density, y * density);
    scene.pieces.paint(pen, density, [x, y], time);
    [this.unpainted, this.wasShaken] = [[], shaken];
  }

  #paintTile(tile, look) {
    const { tilePen, pitch, edgeWidth } = this;
    const [across, down] = tile.position.map((index) => {
      const [start, stop] = [Math.round(index * pitch), Math.round((index + 1) * pitch)];
      const [before, after] = [[start, edgeWidth], [stop - edgeWidth, edgeWidth]];
      return { [-1]: before, 0: [start, stop - start], 1: after };
    });
    const fill = ([x, width], [y, height]) => tilePen.fillRect(x, y, width, height);
    tilePen.fillStyle = css(look.ground);
    fill(across[0], down[0]);
    tilePen.fillStyle = css(theme.edge);
    for (const [x, y] of look.edges ?? []) fill(across[x], down[y]);
    if (look.mark) this.#paintMark(tile.column * pitch, tile.row * pitch, look);
  }

  #paintMark(x, y, { mark, ink, growth = 1 }) {
    const { tilePen, pitch } = this;
    if (typeof mark === "number") {
      tilePen.fillStyle = css(ink);
      tilePen.fillText(mark, x + pitch / 2, y + pitch * looks.DIGIT_BASELINE);
      return;
    }
    const [footX, footY] = art.FLAG_FOOT.map((share) => share * (1 - growth) * pitch);
    tilePen.setTransform(pitch * growth, 0, 0, pitch * growth, x + footX, y + footY);
    draw(tilePen, { flag: art.FLAG, cross: art.CROSS, mine: [{ ...art.MINE, colour: ink }] }[mark]);
    tilePen.resetTransform();
  }
}
