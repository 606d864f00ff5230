// Paints the coach's shapes, which bot/coach/shapes.py describes.

import { svg } from "./elements.js";

// Browsers draw text badly at sizes below one unit, so a tile is so many units wide.
const TILE = 100;
const HALO = 0.2;

const scaled = (points) => points.flat().map((length) => length * TILE);

const PAINTERS = {
  polygon: ({ points, colour, opacity }) =>
    svg("polygon", { points: scaled(points), fill: colour, opacity }),
  line: ({ points, colour, width }) =>
    svg("polyline", { points: scaled(points), fill: "none", stroke: colour, "stroke-width": width * TILE }),
  frame({ top_left, bottom_right, colour, width }) {
    const [left, top, right, bottom, rim] = scaled([top_left, bottom_right, width]);
    const box = { x: left + rim / 2, y: top + rim / 2, width: right - left - rim, height: bottom - top - rim };
    return svg("rect", { ...box, fill: "none", stroke: colour, "stroke-width": rim });
  },
  disc({ centre, radius, colour }) {
    const [cx, cy, r] = scaled([centre, radius]);
    return svg("circle", { cx, cy, r, fill: colour });
  },
  label({ centre, text, size, colour, halo }) {
    const [x, y, height] = scaled([centre, size]);
    const rim = { stroke: halo ?? "none", "stroke-width": HALO * height };
    return svg("text", { x, y, fill: colour, "font-size": height, ...rim }, text);
  },
};

export function paintMarks(canvas, shapes, columns, rows) {
  canvas.setAttribute("viewBox", scaled([0, 0, columns, rows]).join(" "));
  canvas.replaceChildren(...shapes.map((shape) => PAINTERS[shape.shape](shape)));
}
