// The rules. Every move returns the tiles that it opened or whose flag it changed.

class Tile {
  mine = false;
  open = false;
  flagged = false;
  neighbours = [];

  constructor(column, row) {
    this.column = column;
    this.row = row;
    this.position = [column, row];
    this.parity = (column + row) % 2;
  }

  get covered() {
    return !this.open && !this.flagged;
  }

  get number() {
    return this.neighbours.filter((tile) => tile.mine).length;
  }
}

const STEPS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y])).filter(([x, y]) => x || y);

export class Game {
  state = "fresh";
  fatal = null;

  constructor(level, layMines) {
    const { columns, rows, mines } = level;
    this.level = level;
    this.layMines = layMines;
    this.counter = mines;
    this.leftToOpen = columns * rows - mines;
    this.grid = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => new Tile(column, row)),
    );
    this.tiles = this.grid.flat();
    for (const tile of this.tiles) {
      tile.neighbours = STEPS.flatMap(([x, y]) => this.at(tile.column + x, tile.row + y) ?? []);
    }
  }

  get isOver() {
    return this.state === "won" || this.state === "lost";
  }

  at(column, row) {
    return this.grid[row]?.[column];
  }

  dig(tile) {
    if (!tile.covered) return [];
    const unflagged = this.state === "fresh" ? this.#begin(tile) : [];
    return [...new Set([...unflagged, ...this.#open([tile])])];
  }

  flag(tile) {
    if (tile.open) return [];
    tile.flagged = !tile.flagged;
    this.counter += tile.flagged ? -1 : 1;
    return [tile];
  }

  chord(tile) {
    const flags = tile.neighbours.filter((other) => other.flagged).length;
    return tile.open && flags && flags === tile.number ? this.#open([...tile.neighbours]) : [];
  }

  #begin(first) {
    for (const position of this.layMines(first.position)) this.at(...position).mine = true;
    this.state = "playing";
    return this.tiles.filter((tile) => tile.flagged).flatMap((tile) => this.flag(tile));
  }

  #open(waiting) {
    const opened = [];
    while (waiting.length && !this.isOver) {
      const tile = waiting.pop();
      if (!tile.covered) continue;
      tile.open = true;
      opened.push(tile);
      if (tile.mine) [this.state, this.fatal] = ["lost", tile];
      else if (--this.leftToOpen === 0) this.state = "won";
      else if (tile.number === 0) waiting.push(...tile.neighbours);
    }
    return opened;
  }
}
