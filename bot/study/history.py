"""The saved games, in one SQLite file. docs/study.md describes it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from msgspec import Meta, convert
from platformdirs import user_data_path

from bot.board import Board, Level, MineTotal, Source, State, Tile
from bot.coach.steps import Pattern
from bot.study.progress import RECENT_GAMES, Progress, SavedGame
from calibration.errors import BadFileError
from calibration.program import NAME

if TYPE_CHECKING:  # `progress` need not wait for the coach to load.
    from bot.study.judged_game import JudgedGame

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"MSwB", "big")
_LONGEST_WAIT = 5  # Seconds, for another command that is writing.
_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        ended INTEGER NOT NULL,
        source TEXT NOT NULL,
        columns INTEGER NOT NULL,
        rows INTEGER NOT NULL,
        mines INTEGER,
        result TEXT NOT NULL,
        moves INTEGER NOT NULL,
        seconds REAL
    )""",
    """CREATE TABLE errors (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        verdict TEXT NOT NULL,
        missed TEXT,
        tile_column INTEGER,
        tile_row INTEGER,
        board TEXT NOT NULL
    )""",
    "CREATE INDEX errors_by_game ON errors (game)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_NO_FILE = ":memory:"
_START_ANEW = "Move it away, to start a new one."
_Row = TypeVar("_Row")
_Time = Annotated[int, Meta(ge=0, le=10**10)]  # Any later is past what some systems can date.

Command = Literal["watch", "practice"]


def default_path() -> Path:
    """XDG_DATA_HOME holds on every system, so that one setting keeps a test from the real file."""
    home = Path(os.environ.get("XDG_DATA_HOME", ""))
    folder = home / NAME if home.is_absolute() else user_data_path(NAME, appauthor=False)
    return folder / "history.sqlite"


class History:
    """Each method is one transaction. It raises BadFileError, and then has changed nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()

    def save(
        self,
        game: "JudgedGame",
        source: Command,
        seconds: float | None = None,
        replacing: int | None = None,
    ) -> int:
        """Returns the game's id. `seconds` is only for a win that may be a best time."""
        board = game.board
        mines = board.total.count if board.total and board.total.is_certain else None
        size, ending = (board.columns, board.rows, mines), (game.result, len(game.moves), seconds)
        errors = [
            (
                move.verdict.value,
                move.missed and move.missed.value,
                *(move.tile or (None, None)),
                str(move.before.board),
            )
            for move in game.errors
        ]
        with self._transaction(writes=True) as file:
            file.execute("DELETE FROM games WHERE id = ?", [replacing])
            row = replacing, int(time.time()), source, *size, *ending
            saved = file.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            file.executemany(
                "INSERT INTO errors VALUES (?, ?, ?, ?, ?, ?)",
                [(saved.lastrowid, *error) for error in errors],
            )
            return saved.lastrowid or 0

    def progress(self) -> Progress:
        with self._transaction() as file:
            ((games, wins),) = file.execute("SELECT count(*), sum(result = 'won') FROM games")
            latest = f"SELECT id, ended, result FROM games ORDER BY id DESC LIMIT {RECENT_GAMES}"
            recent = {
                key: SavedGame(ended, state is State.WON, [])
                for key, ended, state in _rows(file, latest, tuple[int, _Time, State])[::-1]
            }
            misses = f"SELECT game, missed FROM errors JOIN ({latest}) ON game = id"
            for key, missed in _rows(file, misses, tuple[int, Pattern | None]):
                recent[key].missed.extend(filter(None, [missed]))
            fastest = """SELECT columns, rows, mines, min(seconds) FROM games
                WHERE seconds NOT NULL GROUP BY columns, rows, mines"""
            best = {
                Level(*it[:3]): it[3] for it in _rows(file, fastest, tuple[int, int, int, float])
            }
        return Progress(games, wins or 0, list(recent.values()), best)

    def missed_positions(self, most: int) -> list[Board]:
        """Those in which the user missed something, the latest first."""
        latest = f"""SELECT board, mines FROM errors JOIN games ON game = id
            WHERE missed NOT NULL ORDER BY game DESC LIMIT {most}"""
        with self._transaction() as file:
            return [_board(*row) for row in _rows(file, latest, tuple[str, int | None])]

    def forget(self) -> int:
        """Delete every game, and say how many there were."""
        with self._transaction(writes=self.path.exists()) as file:
            return file.execute("DELETE FROM games").rowcount

    @contextmanager
    def _transaction(self, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
        with self._explained(), ExitStack() as cleanup:
            if writes:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            name = self.path if writes or self.path.exists() else _NO_FILE
            file = cleanup.enter_context(_begun(name, writes=writes))
            if self._is_new(file):
                # Only a writer sets up the file. A reader gets empty tables of its own.
                file = file if writes else cleanup.enter_context(_begun(_NO_FILE))
                for statement in _SCHEMA:
                    file.execute(statement)
            yield file
            file.execute("COMMIT")

    def _is_new(self, file: sqlite3.Connection) -> bool:
        """Refuses any file that is neither empty nor a sound history."""
        application, version, changes = (
            file.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
        if not (application or version or changes):
            return True
        if application != _APPLICATION_ID:
            raise self._error("is another program's database", _START_ANEW)
        if version > VERSION:
            raise self._error(f"is of version {version}, from a newer {NAME}", "Upgrade to use it.")
        if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise ValueError("its pages do not agree")
        return False

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BadFileError:
            raise
        except (sqlite3.OperationalError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            advice = "See that its disk has room and no other program holds it, or move it away."
            raise self._error(f"cannot be used ({cause})", advice) from error
        except (sqlite3.DatabaseError, ValueError) as error:
            raise self._error(f"is damaged ({error})", _START_ANEW) from error

    def _error(self, cause: str, advice: str) -> BadFileError:
        return BadFileError(f"The history {self.path} {cause}, and is left as it is. {advice}")


@contextmanager
def _begun(name: Path | str, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
    """A transaction, which is undone unless it is committed."""
    with closing(sqlite3.connect(name, timeout=_LONGEST_WAIT, isolation_level=None)) as file:
        file.execute("PRAGMA foreign_keys = ON")
        file.execute("PRAGMA secure_delete = ON")
        file.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        yield file


def _rows(file: sqlite3.Connection, query: str, kind: type[_Row]) -> list[_Row]:
    """SQLite lets any column hold anything."""
    return [convert(row, kind) for row in file.execute(query)]


def _board(text: str, mines: int | None) -> Board:
    lines = tuple(text.split())
    if len({*map(len, lines)}) != 1 or not {*"".join(lines)} <= {tile.value for tile in Tile}:
        raise ValueError("a board cannot be read")
    return Board(lines, MineTotal(mines, Source.USER) if mines else None)
