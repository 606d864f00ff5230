"""A drawing as plain data, which any canvas can paint. `msgspec.to_builtins` makes JSON of it.

Every length is in tiles, and (0, 0) is the board's top left corner. Colours are as in CSS. Later
shapes lie over earlier ones.
"""

import msgspec

Spot = tuple[float, float]


class _Shape(msgspec.Struct, frozen=True, tag_field="shape", tag=str.lower):
    pass


class Polygon(_Shape, frozen=True):
    points: tuple[Spot, ...]
    colour: str
    opacity: float = 1.0


class Line(_Shape, frozen=True):
    points: tuple[Spot, ...]
    colour: str
    width: float


class Frame(_Shape, frozen=True):
    """The outline of a rectangle. All its width lies inside."""

    top_left: Spot
    bottom_right: Spot
    colour: str
    width: float


class Disc(_Shape, frozen=True):
    centre: Spot
    radius: float
    colour: str


class Label(_Shape, frozen=True):
    """Centred text of that font size, with a thin halo."""

    centre: Spot
    text: str
    size: float
    colour: str
    halo: str | None = None


Shape = Polygon | Line | Frame | Disc | Label
