"""The last lost game of a recording, or of a folder of screenshots."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from bot.board import Board, Button, Position, State, Tile
from bot.coach.boards import with_tiles
from bot.coach.situation import Situation
from bot.errors import InputError
from bot.looks import read_picture
from bot.recording.reader import CutShortError, Entry, is_recording, observed, read_recording
from bot.recording.replay import replay


def last_loss(folder: Path) -> Situation:
    """Raises InputError if no game was lost."""
    losses: list[Situation] = []
    notes: tuple[str, ...] = ()
    try:
        found = _in_recording(read_recording(folder)) if is_recording(folder) else _in_shots(folder)
        losses.extend(found)
    except CutShortError as error:
        notes = (str(error),)
    if not losses:
        advice = f"No game is lost in {folder}. `replay` shows what it holds."
        raise InputError(" ".join([*notes, advice]))
    if len(losses) > 1:
        notes += (f"{len(losses)} games are lost in {folder}; this is the last.",)
    return replace(losses[-1], notes=notes)


def _in_recording(entries: Iterable[Entry]) -> Iterator[Situation]:
    """The recorded clicks tell which of the shown mines was dug."""
    for entry, seen in observed(entries):
        if entry.setup:
            grid = entry.grid
            covered = Board((Tile.COVERED.value * grid.columns,) * grid.rows, entry.setup.total)
            tiles: dict[Position, Tile] = {}
            dug: list[Position] = []
        if seen is None:
            continue
        tiles |= {at: Tile.UNKNOWN for at in seen.opened if at not in tiles}
        tiles |= {at: Tile.showing(number) for at, number in seen.numbers.items()}
        if seen.ending is State.LOST:
            board = with_tiles(covered, tiles | dict.fromkeys(seen.shown_mines, Tile.MINE))
            fatal = next((tile for tile in dug if tile in seen.shown_mines), None)
            yield Situation(board, State.LOST, fatal=fatal)
        for tile, button in entry.actions:
            if tile and button in (Button.DIG, Button.CHORD):
                dug.append(tile)


def _in_shots(folder: Path) -> Iterator[Situation]:
    """The first picture of a loss marks the fatal mine, or else most often shows only that one."""
    state = None
    for step in replay(folder):
        if step.board and step.state is State.LOST and state is not State.LOST:
            yield Situation(
                step.board, State.LOST, fatal=read_picture(step.frame.pixels).shot.fatal
            )
        state = step.state or state
