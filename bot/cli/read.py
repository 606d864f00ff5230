"""The `read` command: print the board in a screenshot."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.board_view import board_view
from bot.cli.console import messages, print_json, results
from bot.cli.options import (
    ChoiceOption,
    JsonFlag,
)
from bot.vision.screenshot import read_screenshot
from calibration.images import load_image


def read(
    image: Annotated[Path, typer.Argument(help="A PNG, JPEG, WebP, BMP or GIF file.")],
    choice: ChoiceOption = 1,
    as_json: JsonFlag = False,
) -> None:
    """Print the board in a screenshot.

    Example: minesweeper-bot read screenshot.png
    """
    shot = read_screenshot(load_image(image), choice)
    board, field = shot.board, shot.calibration.grid.field
    for note in shot.notes:
        messages.print(note)
    if as_json:
        size = {"columns": board.columns, "rows": board.rows, "field": field}
        print_json(size | {"state": shot.state.value, "mines": shot.mines, "board": board.lines})
        return
    mines = f", {shot.mines} mines" if shot.mines else ""
    messages.print(f"{board.columns} x {board.rows}{mines}, {shot.state.value}")
    # Piped, it is a plain text board, which `hint -` takes.
    results.print(board_view(board) if results.is_terminal else str(board))
