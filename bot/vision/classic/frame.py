"""Looks for the frame around the tiles, which alone proves where a board ends."""

from dataclasses import dataclass

import numpy as np

from bot.board import Edge
from calibration.classic.calibrated import ClassicCalibration
from calibration.classic.tiles import luma
from calibration.pixels import Floats, Pixels, middle, pick, to_rgb

# In tiles.
_WIDEST_LINE = 0.22  # Of a frame's shadow or highlight. Its ground lies beyond.
_DEEPEST = 0.45  # How far out to look: to where a further tile has its digit.
_GROUND = 0.32
_ALONG_A_TILE = np.linspace(0, 1, 12, endpoint=False)

_BLUR = 1  # Pixels by which the outermost tiles may bleed.

# As shares of the skin's bevel.
_FAINTEST_LINE = 0.08
_MOST_RIPPLE = 0.2  # Along a side, where no tiles lie beyond it.
_MOST_SHADE = 0.4  # By which a frame's ground may differ from the tiles' face.
_SAME_PAGE = 0.1


@dataclass(frozen=True)
class _Side:
    """What lies along one side of the field, if that is the same all along it."""

    ground: float
    """Its luma, a little way out."""
    has_line: bool
    """Something else lies between the tiles and that ground."""
    is_sunken: bool
    """That is a shadow to the left or above, or a highlight opposite, in a grey like the tiles'."""


def own_edges(pixels: Pixels, found: ClassicCalibration, *, may_be_pasted: bool) -> frozenset[Edge]:
    """The sides on which the picture proves that the board ends.

    A board with no sunken frame must have the same page all round. So has a crop that was pasted
    on a page, but that has no counter above it.
    """
    sides = {edge: side for edge in Edge if (side := _side(pixels, found, edge))}
    if len(sides) == len(Edge) and (found.counter or not may_be_pasted):
        page = [side for edge, side in sides.items() if edge is not Edge.TOP]
        is_one_colour = np.ptp([side.ground for side in page]) < _SAME_PAGE * found.skin.bevel
        if is_one_colour and len({side.has_line for side in page}) == 1:
            return frozenset(Edge)
    return frozenset(edge for edge, side in sides.items() if side.is_sunken)


def _side(pixels: Pixels, found: ClassicCalibration, edge: Edge) -> _Side | None:
    """None if the picture ends there, or if something repeats with the tiles, as seams do."""
    pitch, bevel = found.grid.pitch, found.skin.bevel
    depths, levels = _levels_beyond(pixels, found, edge)
    if not len(depths) or depths[-1] < _WIDEST_LINE * pitch:
        return None
    if np.ptp(levels[:, depths > _WIDEST_LINE * pitch / 2], axis=0).max() > _MOST_RIPPLE * bevel:
        return None
    profile = middle(levels)
    ground = float(np.interp(_GROUND * pitch, depths, profile))
    line = (profile - ground) * (depths < _WIDEST_LINE * pitch) / bevel
    lit = -line if edge in (Edge.LEFT, Edge.TOP) else line
    face = float(luma(np.array(found.skin.face, dtype=np.float32)))
    return _Side(
        ground,
        has_line=bool(np.abs(line[depths > _BLUR]).max() > _FAINTEST_LINE),
        is_sunken=lit.max() > _FAINTEST_LINE and abs(ground - face) < _MOST_SHADE * bevel,
    )


def _levels_beyond(pixels: Pixels, found: ClassicCalibration, edge: Edge) -> tuple[Floats, Floats]:
    """Pixels from a side, and the usual luma there beside a tile: [place along it, depth]."""
    grid = found.grid
    across, along = (grid.left, grid.columns), (grid.top, grid.rows)
    if is_level := edge in (Edge.TOP, Edge.BOTTOM):
        across, along = along, across
    outward = -1 if edge in (Edge.LEFT, Edge.TOP) else 1
    border = across[0] + (outward > 0) * across[1] * grid.pitch
    depths = np.arange(0.5, _DEEPEST * grid.pitch, dtype=np.float32)
    out = border + outward * depths
    in_view = (out >= 0) & (out < pixels.shape[0 if is_level else 1])
    beside = along[0] + grid.pitch * (np.arange(along[1])[:, None] + _ALONG_A_TILE)[..., None]
    x, y = (beside, out[in_view]) if is_level else (out[in_view], beside)
    return depths[in_view], middle(luma(to_rgb(pick(pixels, x, y))))
