"""The `read` command: print the board in each screenshot."""

from pathlib import Path
from typing import Annotated

import typer

from bot.board import Board, Edge, Source, State, Tile
from bot.cli.board_view import board_view
from bot.cli.console import messages, print_json, results
from bot.cli.options import (
    ChoiceOption,
    ClipboardFlag,
    JsonFlag,
    WholeFlag,
)
from bot.coach.phrases import listed
from bot.errors import InputError
from bot.looks import look_of, read_picture
from bot.looks.opening import opening_on
from bot.text.facts import fact_lines
from bot.vision.screenshot import Extent, Reading, SeenBoard
from calibration.errors import BadFileError, NoBoardError
from calibration.images import load_image

_FAILURES = (BadFileError, InputError, NoBoardError)


def read(
    images: Annotated[
        list[Path] | None,
        typer.Argument(metavar="IMAGE...", help="PNG, JPEG, WebP, BMP or GIF files."),
    ] = None,
    clipboard: ClipboardFlag = False,
    choice: ChoiceOption = 1,
    whole: WholeFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Print the board in each screenshot.

    Example: minesweeper-bot read screenshot.png
    """
    extent = Extent.KNOWN_WHOLE if whole else Extent.ANY
    if bool(images) == clipboard:
        raise InputError("Name one or more screenshots, or else give --clipboard.")
    if not images:
        # Imported here, so that reading a file does not wait for the coach.
        from bot.coach.clipboard import from_clipboard

        _print(from_clipboard(lambda it: read_picture(load_image(it), choice, extent)), as_json, {})
        return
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
    facts = _facts(shot) | ({"cut_edges": cut} if cut else {})
    if as_json:
        size = {"columns": board.columns, "rows": board.rows, "field": reading.field}
        print_json(named | size | facts | {"board": board.lines, "look": shot.calibration.look})
        return
    probably = "probably " if facts.get("total_assumed") else ""
    mines = f", {probably}{shot.mines} mines" if shot.mines else ""
    messages.print(f"{board.columns} x {board.rows}{mines}, {shot.state.value}")
    if results.is_terminal:
        results.print(board_view(board))
    else:
        results.print(_as_text(board, facts))


def _facts(shot: SeenBoard) -> dict[str, object]:
    """All else that `hint` and `review` take from a picture."""
    board, total = shot.board, shot.board.total
    start = opening_on(board, look_of(shot.calibration).behaviour, shot.start)
    is_fresh = shot.state is State.FRESH or board.is_unopened
    if_any = {
        "total_assumed": total and not total.is_certain,
        "start": is_fresh and start != opening_on(board) and list(start),
        "fatal": shot.fatal and list(shot.fatal),
    }
    always = {"state": shot.state.value, "mines": shot.mines}
    return always | {key: value for key, value in if_any.items() if value}


def _as_text(board: Board, facts: dict[str, object]) -> str:
    """The tiles, then a line for each fact that they would not tell `hint -` by themselves."""
    implied = {"Mines: unknown"} if not board.custom else set()
    if board.total and board.total.source is Source.LEVEL:
        implied.add(f"Mines: probably {board.total.count}")
    # With no covered tile, ? and * may be the covered tiles of another notation.
    if board.find(Tile.COVERED):
        implied.add("Game: fresh" if board.is_unopened and not board.cut_edges else "Game: playing")
    return "\n".join([*board.lines, *(line for line in fact_lines(facts) if line not in implied)])
