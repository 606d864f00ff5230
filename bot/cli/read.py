"""The `read` command: print the board in each screenshot."""

from pathlib import Path
from typing import Annotated

import typer

from bot.board import Board, Edge, Tile
from bot.cli.board_view import board_view
from bot.cli.console import messages, print_json, results
from bot.cli.options import (
    ChoiceOption,
    JsonFlag,
)
from bot.coach.phrases import listed
from bot.errors import InputError
from bot.looks import read_picture
from bot.vision.screenshot import Extent, Reading
from calibration.errors import BadFileError, NoBoardError
from calibration.images import load_image

_FAILURES = (BadFileError, InputError, NoBoardError)


def read(
    images: Annotated[
        list[Path], typer.Argument(metavar="IMAGE...", help="PNG, JPEG, WebP, BMP or GIF files.")
    ],
    choice: ChoiceOption = 1,
    whole: Annotated[
        bool, typer.Option("--whole", help="The screenshot shows all of the board.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print the board in each screenshot.

    Example: minesweeper-bot read screenshot.png
    """
    extent = Extent.KNOWN_WHOLE if whole else Extent.NOT_CUT_OFF
    if len(images) == 1:
        _print(read_picture(load_image(images[0]), choice, extent), as_json, {})
        return
    failures: list[type[Exception]] = []
    for image in images:
        named: dict[str, object] = {"file": str(image)}
        (messages if as_json else results).print(f"{image}:", soft_wrap=True)
        try:
            _print(read_picture(load_image(image), choice, extent), as_json, named)
        except _FAILURES as error:
            failures.append(next(kind for kind in _FAILURES if isinstance(error, kind)))
            messages.print(str(error))
            if as_json:
                print_json(named | {"error": str(error)})
    if failures:
        raise failures[0](f"{len(failures)} of {len(images)} images could not be read.")


def _print(reading: Reading, as_json: bool, named: dict[str, object]) -> None:
    shot, board = reading.shot, reading.shot.board
    for note in shot.notes:
        messages.print(note)
    if cut := [edge.value for edge in Edge if edge in board.cut_edges]:
        messages.print(
            f"This may be only part of a board, cut at the {listed(cut)}. If not, give --whole."
        )
    if as_json:
        size = {"columns": board.columns, "rows": board.rows, "field": reading.field}
        shown = {"state": shot.state.value, "mines": shot.mines, "board": board.lines}
        look = {"look": shot.calibration.look}
        print_json(named | size | shown | look | ({"cut_edges": cut} if cut else {}))
        return
    mines = f", {shot.mines} mines" if shot.mines else ""
    messages.print(f"{board.columns} x {board.rows}{mines}, {shot.state.value}")
    # Piped, it is a plain text board, which `hint -` takes.
    results.print(board_view(board) if results.is_terminal else _as_text(board))


def _as_text(board: Board) -> str:
    """A text board that claims no more than the picture does."""
    if board.cut_edges:
        return str(_with_unknown_beyond(board))
    if board.total and board.usual_mines not in (None, board.total.count):
        return f"{board}\nMines: {board.total.count}"
    return str(board)


def _with_unknown_beyond(board: Board) -> Board:
    """The board with a line of unknown tiles on each cut side."""
    cut, unknown = board.cut_edges, Tile.UNKNOWN.value
    left, right = unknown * (Edge.LEFT in cut), unknown * (Edge.RIGHT in cut)
    lines = tuple(left + line + right for line in board.lines)
    unseen = (unknown * len(lines[0]),)
    larger = Board(unseen * (Edge.TOP in cut) + lines + unseen * (Edge.BOTTOM in cut))
    # At the size of a level, it would be given that level's mines.
    return (
        _with_unknown_beyond(Board(larger.lines, cut_edges=cut)) if larger.usual_mines else larger
    )
