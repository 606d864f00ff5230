"""Marks that lie over a board, and what the board looks like beneath them."""

import numpy as np
from PIL import Image, ImageFilter

from calibration.geometry import Grid, Region
from calibration.pixels import Mask, Pixels, bounds_of


class Layer:
    """`beneath` is a picture without the marks. They may blur by `spread` pixels on the screen."""

    def __init__(self, picture: Image.Image, beneath: Pixels, grid: Grid, spread: int = 0) -> None:
        self.picture = picture
        self._beneath = beneath.copy()
        opaque = picture.getchannel("A")
        blurred = opaque.filter(ImageFilter.MaxFilter(2 * spread + 1)) if spread else opaque
        self._hidden: Mask = np.asarray(blurred) > 0
        tiles = (
            grid.region_of((column, row)).clipped(bounds_of(beneath))
            for row in range(grid.rows)
            for column in range(grid.columns)
        )
        self._marked = [tile for tile in tiles if self._hidden[tile.slices].any()]

    def follow(self, seen: Pixels) -> bool:
        """Take in a picture with the marks on it, and say whether all beneath them is still known.

        If not, the marks of the tiles in doubt have been erased.
        """
        changed = (seen != self._beneath) & ~self._hidden
        in_doubt = [
            tile
            for tile in self._marked
            if changed[tile.slices].any() and not self._recolour(tile, seen)
        ]
        for tile in in_doubt:
            self.picture.paste(0, (tile.left, tile.top, tile.right, tile.bottom))
            self._hidden[tile.slices] = False
            self._marked.remove(tile)
        return not in_doubt

    def changed_share(self, seen: Pixels) -> float:
        """How much of the board, beside the marks, is not as it was."""
        return float(((seen != self._beneath) & ~self._hidden).mean())

    def unmarked(self, seen: Pixels) -> Pixels:
        return np.where(self._hidden, self._beneath, seen)

    def _recolour(self, tile: Region, seen: Pixels) -> bool:
        """If each colour of a tile has become one other, as under the pointer, the hidden have too.

        That keeps a mark from blinking as the pointer passes over it.
        """
        beneath, shown = self._beneath[tile.slices], ~self._hidden[tile.slices]
        old, new = beneath[shown], seen[tile.slices][shown]
        colours, firsts = np.unique(old, return_index=True)
        if not np.isin(beneath, colours).all():
            return False
        recoloured = new[firsts][np.searchsorted(colours, beneath)]
        if not np.array_equal(recoloured[shown], new):
            return False
        beneath[:] = recoloured
        return True
