"""How long a drill, a hint and a move take to reach the page, and `progress` on many games."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from bot.board import LEVELS
from bot.coach.advice import advise
from bot.coach.steps import Pattern
from bot.study.drilling import Drilling
from bot.study.history import default_path
from bot.study.keeper import Keeper
from bot.study.web.server import serve
from bot.study.web.session import PracticeSession

_DRILLS, _RUNS = 30, 7


class Page:
    """Asks as the page does, and keeps the seconds of each answer under a name."""

    def __init__(self, origin: str) -> None:
        self._connection = HTTPConnection(origin.removeprefix("http://"))
        self.seconds: dict[str, list[float]] = {}

    def ask(self, name: str, **request: object) -> None:
        start = time.perf_counter()
        self._connection.request("POST", "/do", json.dumps(request))
        json.load(self._connection.getresponse())
        self.seconds.setdefault(name, []).append(time.perf_counter() - start)


def time_drills(page: Page, session: PracticeSession) -> None:
    for pattern in Pattern:
        for _ in range(_DRILLS):
            page.ask(f"drill {pattern.value}", do="drill", pattern=pattern.value)
        assert isinstance(session.exercise, Drilling)
        session.exercise.right = _DRILLS
        for _ in range(_DRILLS):
            page.ask(f"drill {pattern.value}, later", do="next")


def time_a_game(page: Page, session: PracticeSession) -> None:
    page.ask("new game", do="play", level="hard")
    page.ask("first dig on Hard", do="dig", tile=(12, 10))
    while session.game.is_open:
        tile = advise(session.game.board).tile
        page.ask("hint on Hard", do="hint")
        page.ask("dig on Hard", do="dig", tile=tile)


def time_progress(games: int) -> float:
    """Each game has two errors, with a board of Hard."""
    board = "\n".join(["#" * 24] * 20)
    with closing(sqlite3.connect(default_path())) as file, file:
        for key in range(file.execute("SELECT max(id) FROM games").fetchone()[0] + 1, games + 1):
            game = key, int(time.time()), key
            file.execute(
                "INSERT INTO games VALUES (?, ?, 'practice', 24, 20, 99, 'won', 200, ?)", game
            )
            errors = [(key, board)] * 2
            file.executemany(
                "INSERT INTO errors VALUES (?, 'needless guess', '1-2', 0, 0, ?)", errors
            )
    seconds = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "bot", "progress"], check=True, capture_output=True)
        seconds.append(time.perf_counter() - start)
    return median(seconds)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        session = PracticeSession(LEVELS["hard"], 1, Keeper("practice", lambda _: None))
        with serve(session) as origin:
            page = Page(origin)
            time_drills(page, session)
            time_a_game(page, session)
        for name, seconds in page.seconds.items():
            print(f"{name:30} median {median(seconds):.3f} s, worst {max(seconds):.3f} s")
        few, many = time_progress(10), time_progress(10_000)
        print(f"progress: {few:.3f} s on 10 games, {many:.3f} s on 10,000: {many / few:.2f} times")


if __name__ == "__main__":
    main()
