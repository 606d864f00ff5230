"""A board for the terminal: in colour, with its coordinates."""

from collections.abc import Mapping

from rich.text import Text

from bot.board import Board, Position, Tile

# Colour only helps: every tile and every mark can be told by its character alone.
_TILE_STYLES = {
    Tile.COVERED: "green",
    Tile.FLAG: "bold red",
    Tile.MINE: "bold reverse red",
    Tile.UNKNOWN: "yellow",
    Tile.BLANK: "dim",
    Tile.ONE: "bold bright_blue",
    Tile.TWO: "bold bright_green",
    Tile.THREE: "bold bright_red",
    Tile.FOUR: "bold magenta",
    Tile.FIVE: "bold yellow",
    Tile.SIX: "bold cyan",
    Tile.SEVEN: "bold",
    Tile.EIGHT: "bold",
}


def board_view(
    board: Board,
    marks: Mapping[Position, tuple[str, str]] | None = None,
    *,
    narrow: bool = False,
) -> Text:
    """Lay out the board. A mark is a character and a style to show in place of a tile."""
    looks = {tile.value: (tile.value, style) for tile, style in _TILE_STYLES.items()}
    margin, gap = len(str(board.rows - 1)), "" if narrow else " "
    view = Text(_ruler(board.columns, gap, indent=margin + 2 + len(gap)), no_wrap=True)
    view.stylize("dim")
    for row, line in enumerate(board.lines):
        view.append(f"\n{row:>{margin}} |", "dim")
        for column, shown in enumerate(line):
            character, style = (marks or {}).get((column, row), looks[shown])
            view.append(gap)
            view.append(character, style)
    return view


def _ruler(columns: int, gap: str, indent: int) -> str:
    """The column numbers, tens above units, so that a tile needs only one character."""
    tens = gap.join(str(column // 10 or " ") for column in range(columns))
    units = gap.join(str(column % 10) for column in range(columns))
    return "\n".join(" " * indent + line for line in (tens, units) if line.strip())
