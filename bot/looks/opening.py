"""Where to make the first dig of a game. The player and the coach both ask here."""

from collections.abc import Collection

from bot.board import Board, Position, Tile, neighbourhoods
from bot.looks.look import Behaviour


def opening_tile(
    behaviour: Behaviour | None,
    size: tuple[int, int],
    flags: Collection[Position],
    marked: Collection[Position],
) -> Position:
    """The tile that the game marks. Else the best one, or the nearest that has no flag.

    A game whose behaviour is not known, as that of a text board, is opened like Google's.
    """
    if len(marked) == 1:
        return min(marked)
    columns, rows = size
    # Not the top left corner: some games move a mine there from under the first click.
    centre, far_corner = (columns // 2, rows // 2), (columns - 1, rows - 1)
    x, y = far_corner if behaviour and not behaviour.first_click_opens_patch else centre
    tiles = [tile for tile in neighbourhoods(columns, rows) if tile not in flags] or [(x, y)]
    return min(tiles, key=lambda at: abs(at[0] - x) + abs(at[1] - y))


def opening_on(
    board: Board, behaviour: Behaviour | None = None, mark: Position | None = None
) -> Position:
    """The same for a board that has been read."""
    marked = [mark] if mark else []
    return opening_tile(behaviour, (board.columns, board.rows), board.find(Tile.FLAG), marked)
