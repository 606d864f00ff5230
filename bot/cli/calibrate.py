"""The `calibrate` command: find the board, and save a profile with a picture to check it by."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import messages, print_json, results
from bot.cli.options import (
    ChoiceOption,
    JsonFlag,
    WaitOption,
)
from bot.cli.play_display import PlayDisplay
from bot.cli.screen import real_desktop
from bot.desktop import RealDesktop, RealMonitor
from bot.errors import InputError
from bot.looks import LOOKS, look_of, read_picture
from bot.looks.asking import ask_looks
from bot.recording.game_only import field_only
from bot.tracking.search import BoardSearch, WantedBoard
from bot.vision.screenshot import Extent, SeenBoard
from calibration.files import PNG, OutputFile
from calibration.geometry import Point
from calibration.grid_picture import draw_grid
from calibration.images import load_image
from calibration.pixels import Pixels, to_png
from calibration.profile import PROFILE, Profile, default_path


def calibrate(
    manual: Annotated[bool, typer.Option("--manual", help="Point at two corners.")] = False,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use a screenshot, not the screen.")
    ] = None,
    profile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to save it.", show_default="per user")
    ] = None,
    wait: WaitOption = 5,
    choice: ChoiceOption = 1,
    as_json: JsonFlag = False,
) -> None:
    """Find the board, and save where it is.

    It saves a profile, and a picture to check it by. `play` needs neither.

    Example: minesweeper-bot calibrate --image screenshot.png --profile profile.json
    """
    if manual and image:
        raise InputError("--manual points at the screen, so it cannot go with --image. Give one.")
    path = profile or default_path()
    picture = path.parent / f"{path.name}.grid.png"
    with suppress(OSError):  # The check of the file gives the reason.
        path.parent.mkdir(parents=True, exist_ok=True)
    profile_file = OutputFile(path, PROFILE, "--profile", [image])
    picture_file = OutputFile(picture, PNG, "--profile", [image])
    if image:
        pixels = load_image(image)
        shot = read_picture(pixels, choice, Extent.AS_ON_SCREEN).shot
    else:
        with real_desktop(control=False) as desktop:
            pixels, shot = _by_hand(desktop) if manual else _by_search(desktop, wait, choice)
    for note in shot.notes:
        messages.print(note)

    grid = shot.calibration.grid
    profile_file.write(Profile((pixels.shape[1], pixels.shape[0]), shot.calibration).encoded())
    marks = shot.board.lines if look_of(shot.calibration).is_last_resort else ()
    picture_file.write(to_png(draw_grid(*field_only(pixels, shot), marks)))
    if not profile:  # The Store's Python writes somewhere else than it is told to.
        path, picture = path.resolve(), picture.resolve()
    if as_json:
        size = {"columns": grid.columns, "rows": grid.rows, "field": grid.field}
        print_json(size | {"profile": str(path), "picture": str(picture)})
        return
    place = f"at {grid.field.left}, {grid.field.top}"
    results.print(f"{grid.columns} x {grid.rows} tiles of {grid.pitch:.2f} pixels, {place}")
    results.print(f"Profile: {path}\nPicture: {picture}")
    if marks:
        messages.print("This game's look was learned. Check the mark in each tile of the picture.")


def _by_search(desktop: RealDesktop, wait: float, choice: int) -> tuple[Pixels, SeenBoard]:
    with PlayDisplay(as_json=False) as display:
        found = BoardSearch(desktop, display, WantedBoard(choice)).wait_for(wait)
    return found.frame.pixels, found.shot


def _by_hand(desktop: RealDesktop) -> tuple[Pixels, SeenBoard]:
    monitor, one = _pointed_at(desktop, "top left")
    other_monitor, other = _pointed_at(desktop, "bottom right")
    if other_monitor != monitor:
        raise InputError("The corners are on two monitors. Move the game onto one, and try again.")
    pixels = monitor.capture(monitor.bounds)
    look, found = ask_looks(lambda look: look.between_corners(pixels, one, other), LOOKS)
    return pixels, look.read(pixels, found, whole=True)


def _pointed_at(desktop: RealDesktop, corner: str) -> tuple[RealMonitor, Point]:
    messages.print(f"Point at the {corner} corner of the tiles, then press Enter here.")
    if not sys.stdin or not sys.stdin.readline():
        raise InputError("--manual needs Enter from the keyboard. Run it in a terminal.")
    return desktop.pointer()
