"""The games of a recording, or of a folder of screenshots or of watched positions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from bot.board import Board, Button, Position, State, Tile
from bot.coach.boards import opened_since, with_tiles
from bot.coach.situation import Situation, read_situation
from bot.errors import InputError
from bot.looks import read_picture
from bot.recording.reader import CutShortError, Entry, is_recording, observed, read_recording
from bot.recording.replay import replay, watched_positions
from bot.solver.analysis import is_possible


def last_loss(folder: Path) -> Situation:
    """Raises InputError if no game was lost."""
    losses: list[Situation] = []
    notes: tuple[str, ...] = ()
    try:
        found = _in_recording(read_recording(folder)) if is_recording(folder) else positions(folder)
        losses.extend(it for it in found if it.state is State.LOST)
    except CutShortError as error:
        notes = (str(error),)
    if not losses:
        advice = f"No game is lost in {folder}. `review --all` judges every move."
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


def positions(folder: Path) -> Iterator[Situation]:
    """Those of a folder that has no journal, in order. Raises InputError or NoBoardError."""
    if texts := watched_positions(folder):
        return map(_in_text, texts)
    return _in_shots(folder)


def _in_text(file: Path) -> Situation:
    try:
        return read_situation(file, choice=1)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def _in_shots(folder: Path) -> Iterator[Situation]:
    """The first picture of a loss marks the fatal mine, or else most often shows only that one."""
    state = None
    for step in replay(folder):
        if step.board and step.state and not step.state.is_over:
            yield Situation(step.board, step.state)
        elif step.board and step.state and step.state is not state:
            shot = read_picture(step.frame.pixels).shot
            board = _lost(step.board, shot.board) if step.state is State.LOST else shot.board
            yield Situation(board, step.state, fatal=shot.fatal)
        state = step.state or state


def _lost(known: Board, shown: Board) -> Board:
    """With the tiles that only the last picture shows, unless an explosion was misread as one."""
    board = with_tiles(known, opened_since(known, shown))
    return board if is_possible(board) else known
