// Colours as 0xRRGGBB numbers, and the shapes of shapes.py on a canvas.

export const css = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

export function mix(colour, other, share) {
  const channel = (shift) => {
    const [from, to] = [(colour >> shift) & 255, (other >> shift) & 255];
    return Math.round(from + (to - from) * share) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

export function pathOf(outlines) {
  const path = new Path2D();
  for (const points of outlines) {
    path.moveTo(...points[0]);
    for (const point of points) path.lineTo(...point);
  }
  return path;
}

export function draw(pen, shapes, values = {}) {
  for (const shape of shapes) {
    pen.fillStyle = css(shape.colour);
    if (shape.points) {
      pen.fill(pathOf([shape.points]));
    } else if (shape.text) {
      pen.font = `${shape.size}px ${shape.weight}`;
      pen.textAlign = shape.align;
      pen.fillText(shape.text.replace(/{(\w+)}/, (_, name) => values[name]), shape.x, shape.y);
    } else {
      pen.beginPath();
      pen.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius);
      pen.fill();
    }
  }
}

// A canvas over that rectangle of the game, with `density` pixels to a CSS pixel.
export function canvasAt({ x, y, width, height }, density) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  canvas.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  return canvas;
}
