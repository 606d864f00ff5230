"""Pictures as plain data, which Pillow and a browser's canvas can both draw."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.practice.paint.looks import Colour

Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Box:
    colour: Colour
    x: float
    y: float
    width: float
    height: float
    radius: float = 0


@dataclass(frozen=True)
class Polygon:
    colour: Colour
    points: Outline


@dataclass(frozen=True)
class Text:
    """Words on the baseline y. They may hold {counter} and {timer}."""

    colour: Colour
    x: float
    y: float
    size: float
    text: str
    weight: Literal["Regular", "Bold"] = "Regular"
    align: Literal["left", "center"] = "left"


Shape = Box | Polygon | Text


@dataclass(frozen=True)
class Picture:
    """Shapes placed within a rectangle, whose own place is measured from the header's corner."""

    x: float
    y: float
    width: float
    height: float
    shapes: tuple[Shape, ...] = ()

    def contains(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def filled(self, **values: str) -> "Picture":
        """The same picture, with the values in its texts."""
        shapes = (
            replace(shape, text=shape.text.format(**values)) if isinstance(shape, Text) else shape
            for shape in self.shapes
        )
        return replace(self, shapes=tuple(shapes))


def disc(colour: Colour, x: float, y: float, radius: float) -> Box:
    return Box(colour, x - radius, y - radius, 2 * radius, 2 * radius, radius)


def placed(icon: Iterable[Polygon], x: float, y: float, size: float) -> tuple[Polygon, ...]:
    """An icon that was drawn in a unit square, moved and enlarged."""
    return tuple(
        Polygon(part.colour, tuple((x + u * size, y + v * size) for u, v in part.points))
        for part in icon
    )
