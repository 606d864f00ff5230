// The tiles, and what a mouse, a finger and the keys do on them.

const LONG_PRESS_MS = 350;
const MIDDLE_BUTTON = 1;
const NAMES = { "#": "covered", F: "flag", "*": "mine", ".": "blank", "?": "unknown" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const within = (value, length) => Math.max(0, Math.min(length - 1, value));

export class Board {
  isFlagging = false;
  #element;
  #act;
  #columns = 0;
  #rows = 0;
  #cursor;

  // `act` gets "dig" or "flag", and the tile.
  constructor(element, act) {
    this.#element = element;
    this.#act = act;
    this.#listen();
  }

  show(lines) {
    if (lines.length !== this.#rows || lines[0].length !== this.#columns) {
      this.#build(lines[0].length, lines.length);
    }
    for (const button of this.#element.children) {
      const [column, row] = button.tile;
      const mark = lines[row][column];
      if (button.dataset.mark === mark) continue;
      button.dataset.mark = mark;
      button.textContent = /[1-8?]/.test(mark) ? mark : "";
      button.setAttribute("aria-label", `${NAMES[mark] ?? mark}, column ${column}, row ${row}`);
    }
  }

  // Returns whether the key is one of the board's.
  press(key) {
    if (key in ARROWS) {
      const [column, row] = this.#cursor.tile;
      const [right, down] = document.activeElement === this.#cursor ? ARROWS[key] : [0, 0];
      this.#moveCursor(this.#at(column + right, row + down));
      this.#cursor.focus({ focusVisible: true });
    } else if (key === "f") {
      this.#act("flag", this.#cursor.tile);
    }
    return key in ARROWS || key === "f";
  }

  #at(column, row) {
    return this.#element.children[within(row, this.#rows) * this.#columns + within(column, this.#columns)];
  }

  #build(columns, rows) {
    const hadFocus = this.#element.contains(document.activeElement);
    [this.#columns, this.#rows] = [columns, rows];
    const buttons = Array.from({ length: columns * rows }, (_, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      const button = Object.assign(document.createElement("button"), { tile: [column, row], tabIndex: -1 });
      button.classList.toggle("odd", (column + row) % 2 === 1);
      button.style.setProperty("--wave", column + row);
      return button;
    });
    this.#element.replaceChildren(...buttons);
    this.#moveCursor(this.#at(columns >> 1, rows >> 1));
    if (hadFocus) this.#cursor.focus();
  }

  // Only one tile takes the Tab key, so that the next press leaves the board.
  #moveCursor(button) {
    if (this.#cursor) this.#cursor.tabIndex = -1;
    this.#cursor = button;
    button.tabIndex = 0;
  }

  #listen() {
    const on = (type, handle) =>
      this.#element.addEventListener(type, (event) => event.target.tile && handle(event.target, event));
    const isNumber = (button) => /[1-8]/.test(button.dataset.mark);
    let timer, isTouch, wasHeld;

    on("focusin", (button) => this.#moveCursor(button));
    on("pointerdown", (button, event) => {
      [isTouch, wasHeld] = [event.pointerType === "touch", false];
      clearTimeout(timer);
      if (!isTouch || !event.isPrimary || isNumber(button)) return;
      timer = setTimeout(() => {
        wasHeld = true;
        this.#act("flag", button.tile);
      }, LONG_PRESS_MS);
    });
    for (const type of ["pointerup", "pointercancel"]) on(type, () => clearTimeout(timer));
    on("click", (button, event) => {
      const isByKey = event.detail === 0;
      if (wasHeld && !isByKey) return;
      this.#act(this.isFlagging && !isNumber(button) ? "flag" : "dig", button.tile);
    });
    on("contextmenu", (button, event) => {
      event.preventDefault();
      if (!isTouch) this.#act("flag", button.tile); // A long press has flagged already.
    });
    on("mousedown", (button, event) => {
      if (event.button !== MIDDLE_BUTTON) return;
      event.preventDefault();
      if (isNumber(button)) this.#act("dig", button.tile);
    });
  }
}
