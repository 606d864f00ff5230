"""Playing the practice desktop with a referee's knowledge."""

from bot.board import GOOGLE_LEVELS, Button, Tile

EASY, MEDIUM, HARD = GOOGLE_LEVELS.values()


def click(desktop, tile, button=Button.DIG):
    desktop.click(desktop.grid.centre(tile), button)


def open_centre(desktop):
    click(desktop, (desktop.grid.columns // 2, desktop.grid.rows // 2))


def safe_tiles(game):
    return [tile for tile in game.board().find(Tile.COVERED) if tile not in game.mines]


def rest(desktop, seconds=2):
    """Take the pointer off the field, and let the animation run."""
    desktop.move(desktop.origin)
    desktop.sleep(seconds)


def look(desktop, region=None):
    return desktop.capture(region or desktop.window) & 0xFFFFFF
