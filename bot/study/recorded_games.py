"""Judges the clicks of a recording.

The bot clicks ahead of what it has read, and never reads a number that could tell it nothing. So
each click is judged by the board as it then was in the game, with the numbers that came later.
"""

from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bot.board import Board, Button, Position, State, Tile
from bot.coach.advice import advise
from bot.coach.boards import dug, numbers_of, with_tiles
from bot.coach.judgement import Judgement, Verdict
from bot.coach.move_log import MoveLog
from bot.coach.review import Review
from bot.errors import InputError
from bot.player.moves import Action
from bot.recording.reader import CutShortError, observed, read_recording
from bot.solver import Solver
from bot.study.judged_game import JudgedGame
from bot.tracking.same_game import continuity
from bot.vision.observation import Observation


class _Frame(NamedTuple):
    opened: tuple[Position, ...]
    flags: Set[Position]
    actions: tuple[Action, ...]


@dataclass
class _Play:
    """What was seen and done in one game, or in one stretch of it."""

    covered: Board
    is_fresh: bool
    state: State = State.PLAYING
    frames: list[_Frame] = field(default_factory=list)
    numbers: dict[Position, int] = field(default_factory=dict)
    shown_mines: set[Position] = field(default_factory=set)

    @property
    def board(self) -> Board:
        unread = {at: Tile.UNKNOWN for frame in self.frames for at in frame.opened}
        read = {at: Tile.showing(number) for at, number in self.numbers.items()}
        return with_tiles(self.covered, unread | read)

    def see(self, seen: Observation, actions: tuple[Action, ...]) -> None:
        self.state = seen.ending or self.state
        self.frames.append(_Frame((*seen.opened, *seen.numbers), frozenset(seen.flags), actions))
        self.numbers |= seen.numbers
        self.shown_mines.update(seen.shown_mines)

    def goes_on_in(self, later: "_Play") -> bool:
        return not (self.state.is_over or later.is_fresh) and continuity(self, later).is_same_game

    def extend(self, later: "_Play") -> None:
        self.state, self.shown_mines = later.state, later.shown_mines
        self.frames += later.frames
        self.numbers |= later.numbers


def recorded_games(
    folder: Path, mines: int | None, tell: Callable[[str], None]
) -> Iterator[JudgedGame]:
    game = None
    for stretch in _stretches(folder, tell):
        if game and game.goes_on_in(stretch):
            game.extend(stretch)
            continue
        if game:
            yield _judged(game, mines)
        game = stretch
    if game:
        yield _judged(game, mines)


def _stretches(folder: Path, tell: Callable[[str], None]) -> Iterator[_Play]:
    """One for each time that the bot read the board afresh, as after a pause."""
    play = None
    try:
        for entry, seen in observed(read_recording(folder)):
            if setup := entry.setup:
                yield from filter(None, [play])
                lines = (Tile.COVERED.value * entry.grid.columns,) * entry.grid.rows
                play = _Play(Board(lines, setup.total), setup.fresh)
            elif play and seen:
                play.see(seen, entry.actions)
    except CutShortError as error:
        tell(str(error))
    yield from filter(None, [play])


def _judged(game: _Play, mines: int | None) -> JudgedGame:
    log = MoveLog(mines)
    for board, tile in _digs(game):
        try:
            log.moves.append(_judge(log, board, tile))
        except InputError:  # A misread position proves nothing about the move.
            log.moves.append(Judgement(advise(board, state=State.LOST), tile))
        if tile in game.shown_mines:
            log.moves[-1] = Review(log.moves[-1].before, tile)
            break
    return JudgedGame(game.state, game.covered, tuple(log.moves))


def _judge(log: MoveLog, board: Board, tile: Position) -> Judgement:
    """The bot may save for last a safe tile whose number it knows. That would spare no guess."""
    move = log.judge(board, tile)
    if move.verdict is Verdict.NEEDLESS_GUESS:
        foregone = _foregone(board, move.before.analysis.safe, move.before.analysis.mines)
        opened = {at: Tile.showing(number) for at, number in foregone.items()}
        return log.judge(with_tiles(board, opened), tile)
    return move


def _digs(game: _Play) -> Iterator[tuple[Board, Position]]:
    """Each tile that a dig or a chord opened, with the position just before."""
    numbers, board = _every_number(game), game.covered
    flags: set[Position] = set()
    done: set[Position] = set()
    for frame in game.frames:
        for tile in frame.opened:
            board = dug(board, tile, numbers)
        flags |= frame.flags - numbers.keys()
        for click in frame.actions:
            if click.tile and click.button is Button.FLAG and click.tile not in numbers:
                flags.add(click.tile)
            for tile in _opened_by(click, board, numbers, flags):
                if board[tile].number is None and tile not in done:
                    yield board, tile
                    done.add(tile)
                    board = dug(board, tile, numbers)


def _opened_by(
    click: Action, board: Board, numbers: Mapping[Position, int], flags: Set[Position]
) -> list[Position]:
    """A chord's left button goes down first, and digs its own tile."""
    tile, button = click
    if not tile or button not in (Button.DIG, Button.CHORD):
        return []
    unflagged = [at for at in board.neighbours(tile) if at not in flags]
    is_ready = numbers.get(tile) == len(board.neighbours(tile)) - len(unflagged)
    return [tile, *unflagged] if button is Button.CHORD and is_ready else [tile]


def _every_number(game: _Play) -> dict[Position, int]:
    """Those that were read, and those that follow from them."""
    board, numbers = game.board, game.numbers
    solver = Solver(board.columns, board.rows, board.total)
    with suppress(InputError):
        for at, number in numbers.items():
            solver.learn(at, number)
        for at in set(board.find(Tile.UNKNOWN)) - game.shown_mines:
            solver.learn_safe(at)
        solver.deduce_all()
        return numbers | _foregone(board, solver.safe, solver.mines)
    return numbers


def _foregone(board: Board, safe: Set[Position], mines: Set[Position]) -> dict[Position, int]:
    """The numbers of the safe tiles that touch none that is in doubt."""
    settled = {*safe, *mines, *numbers_of(board)}
    return {
        at: sum(other in mines for other in board.neighbours(at))
        for at in safe
        if settled.issuperset(board.neighbours(at))
    }
