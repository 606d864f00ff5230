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

_BLUR = 1  # Pixels by which the outermost tiles may bleed.
_FAINTEST_BREAK = 0.3  # A line is broken where it has less than this share of its strength.
_CORE = 0.8  # The share of its strength that a line has, but for its blurred sides.
_SAME_GROUND = 8  # Levels of luma.

# As shares of the skin's bevel.
_FAINTEST_LINE = 0.08
_MOST_RIPPLE = 0.2  # Along a side, where no tiles lie beyond it.
_MOST_SHADE = 0.33  # By which a frame's ground may differ from the tiles' face.


@dataclass(frozen=True)
class _Side:
    """What lies along one side of the field, if that is the same all along it."""

    ground: float
    """Its luma, a little way out."""
    has_line: bool
    """Something else lies between the tiles and that ground."""
    is_sunken: bool
    """That is a shadow to the left or above, or a highlight to the right or below."""


def own_edges(pixels: Pixels, found: ClassicCalibration, *, may_be_pasted: bool) -> frozenset[Edge]:
    """The sides on which the picture proves that the board ends."""
    sides = {edge: side for edge in Edge if (side := _side(pixels, found, edge))}
    if len(sides) == len(Edge) and _is_alike_all_round(sides, found, may_be_pasted=may_be_pasted):
        return frozenset(Edge)
    # A window's border can look like one side of a frame, but no other side has its ground.
    face = luma(np.array(found.skin.face, dtype=np.float32))
    sunken = {edge: side.ground for edge, side in sides.items() if side.is_sunken}
    most = max(1, len(sunken) / 2)
    return frozenset(
        edge
        for edge, ground in sunken.items()
        if abs(ground - face) < _MOST_SHADE * found.skin.bevel
        and sum(abs(ground - other) <= _SAME_GROUND for other in sunken.values()) > most
    )


def _is_alike_all_round(
    sides: dict[Edge, _Side], found: ClassicCalibration, *, may_be_pasted: bool
) -> bool:
    """With no sunken frame, so is a crop that was pasted on a page. But that has no counter."""
    around = [side for edge, side in sides.items() if not (edge is Edge.TOP and found.counter)]
    if np.ptp([side.ground for side in around]) > _SAME_GROUND:
        return False
    if all(side.is_sunken for side in around):
        return True
    is_game = bool(found.counter) or not may_be_pasted
    return is_game and len({side.has_line for side in around}) == 1


def _side(pixels: Pixels, found: ClassicCalibration, edge: Edge) -> _Side | None:
    """None if the picture ends there, or if something repeats with the tiles, as seams do."""
    widest, bevel = _WIDEST_LINE * found.grid.pitch, found.skin.bevel
    depths, levels = _levels_beyond(pixels, found, edge)
    if not len(depths) or depths[-1] < widest:
        return None
    # A seam runs on outward, unlike the ringing of compression, which a mean takes away.
    strips = np.array_split(levels[:, depths > widest / 2], 2, axis=1)
    if max(np.ptp(strip.mean(axis=1)) for strip in strips) > _MOST_RIPPLE * bevel:
        return None
    ground = float(np.interp(_GROUND * found.grid.pitch, depths, middle(levels)))
    line = ((levels - ground) * (depths < widest) / bevel).astype(np.float32)
    lit = -line if edge in (Edge.LEFT, Edge.TOP) else line
    usual = middle(lit)
    # The bevels of further tiles make a line too, but it breaks off at each seam.
    is_broken = (lit.min(axis=0) < _FAINTEST_BREAK * usual) & (usual > _CORE * usual.max())
    is_broken &= usual - lit.min(axis=0) > _MOST_RIPPLE  # Noise breaks a faint line too.
    is_sunken = bool(usual.max() > _FAINTEST_LINE)
    if is_sunken and is_broken.any():
        return None
    return _Side(ground, bool(np.abs(usual[depths > _BLUR]).max() > _FAINTEST_LINE), is_sunken)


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
    starts = along[0] + grid.pitch * np.arange(along[1])
    beside = starts[:, None, None] + np.arange(0.5, grid.pitch)[:, None]
    x, y = (beside, out[in_view]) if is_level else (out[in_view], beside)
    return depths[in_view], middle(luma(to_rgb(pick(pixels, x, y))))
