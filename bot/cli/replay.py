"""The `replay` command: run a recording or screenshots through the bot again."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import messages, print_json, results
from bot.cli.options import (
    JsonFlag,
)
from bot.recording import replay as replaying
from bot.recording.clip import Clip
from bot.recording.reader import CutShortError, is_recording


def replay(
    path: Annotated[Path, typer.Argument(help="A recording, or a folder of screenshots.")],
    gif: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the frames.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Read and solve a recording, or screenshots, again.

    Screenshots are taken in the order of their names: 2 before 10.

    Example: minesweeper-bot replay my-recording --gif game.gif
    """
    film, verdict = Clip(gif, path) if gif else None, "Every decision is as recorded."
    try:
        for step in replaying.replay(path):
            _show(step, as_json=as_json)
            if step.difference:
                verdict = f"The first difference is at {step.name}: {step.difference}."
            if film:
                film.add(step.frame, step.pointer)
    except CutShortError as error:
        messages.print(str(error))
    if is_recording(path):
        messages.print(verdict)
    if film:
        messages.print(film.save())


def _show(step: replaying.Replayed, *, as_json: bool) -> None:
    state, lines = step.state and step.state.value, step.board.lines if step.board else ()
    if as_json:
        known = {"frame": step.name, "state": state, "board": lines}
        certain = {"safe": step.safe, "mines": step.mines}
        print_json(known | certain | {"difference": step.difference or None})
    elif lines:
        certain_text = f"{len(step.safe)} safe and {len(step.mines)} mines known"
        if step.board and step.board.cut_edges:
            certain_text += " in what may be only part of a board"
        results.print(f"{step.name}: {state}, {certain_text}", *lines, "", sep="\n")
    else:
        results.print(f"{step.name}: no board\n")
