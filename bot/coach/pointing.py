"""Shows a tile by moving the pointer to it. It never clicks."""

from bot.board import Position, Tile
from bot.coach.advice import Advice
from bot.coach.following import Sighting
from bot.coach.proof import told
from bot.coach.reveal import Reveal
from bot.desktop.ports import Desktop
from bot.player.actuator import Actuator


def tile_to_point_at(advice: Advice, reveal: Reveal) -> Position | None:
    """The tile to dig, or if that is not to be given away, an opened tile to start from."""
    if reveal.names_tiles:
        return advice.tile
    numbers = [number for step in told(advice.first_move) for number in step.numbers]
    if reveal is Reveal.PATTERN and numbers:
        return numbers[0]
    if reveal is Reveal.NONE or (area := advice.area) is None:
        return None
    # A covered tile would be taken for the one to dig, and might be a mine.
    x, y = area.columns[len(area.columns) // 2], area.rows[len(area.rows) // 2]
    opened = advice.board.find(*(tile for tile in Tile if tile.number is not None))
    return min(opened, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2, default=None)


def point_at(desktop: Desktop, sighting: Sighting, tile: Position) -> bool:
    """Returns False instead while the user moves the mouse, or holds a button."""
    return Actuator(desktop).point_at(sighting.monitor, sighting.grid.centre(tile))
