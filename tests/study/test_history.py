import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from bot.board import Board, Level, State
from bot.coach.commentary import Commentator
from bot.coach.situation import Situation
from bot.coach.steps import Pattern
from bot.study.game_saver import GameSaver
from bot.study.history import History, default_path
from bot.study.keeper import Keeper
from bot.study.position_recorder import PositionRecorder
from calibration.errors import BadFileError
from tests.support.running import FIXTURES, environment
from tests.support.saved_games import LOST, LUCKY, ONE_ONE, ONE_TWO_ONE, WON

# The file may grow only so far. Past that, the write fails, or by default the process is killed.
UNTIL_THE_LIMIT = """
import resource, signal, sys
from dataclasses import replace
from bot.study.history import History
from tests.support.saved_games import LOST
history = History()
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (history.path.stat().st_size + 10_000,) * 2)
history.save(replace(LOST, moves=LOST.moves * 1000), "watch")
"""


@pytest.fixture
def history():
    history = History()
    history.path.parent.mkdir(parents=True)
    shutil.copy(FIXTURES / "history-v1.sqlite", history.path)
    return history


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


def overwrite(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 200)


def test_tests_keep_out_of_the_real_data_folder_whatever_the_system_calls_it(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.study.history.user_data_path", pytest.fail)
    assert tmp_path in default_path().parents


def test_version_1_opens(history):
    progress = history.progress()
    assert (progress.games, progress.wins, progress.best_times) == (4, 2, {Level(3, 2, 2): 12.5})
    assert progress.missed == {Pattern.ONE_TWO_ONE: 2, Pattern.ONE_ONE: 1}
    assert progress.next_drill is Pattern.ONE_TWO_ONE
    assert history.missed_positions(2) == [ONE_ONE, ONE_TWO_ONE]
    history.save(WON, "practice", 9.5)
    history.save(WON, "practice", 11)
    assert history.progress().best_times == {Level(3, 2, 2): 9.5}


def test_reading_and_forgetting_create_no_file():
    history = History()
    assert (history.progress().games, history.forget()) == (0, 0)
    assert not history.path.parent.exists()


def test_nothing_of_a_forgotten_game_is_left(history):
    assert history.forget() == 4
    assert not history.progress().games and b"121" not in history.path.read_bytes()


def test_the_next_drill_and_the_periods_go_by_the_last_hundred_games(history):
    for game in [LUCKY] * 5:
        history.save(game, "watch")
    a_win = "INSERT INTO games VALUES (NULL, 1800000000, 'watch', 9, 9, 10, 'won', 20, NULL);"
    run_sql(history.path, f"BEGIN; {a_win * 95} COMMIT;")
    progress = history.progress()
    assert (progress.games, progress.next_drill) == (104, Pattern.ONE_ONE)
    assert [(it.wins, it.missed.total()) for it in progress.periods] == [(10, 5)] + [(10, 0)] * 9


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
@pytest.mark.parametrize("fate", ["SIG_DFL", "SIG_IGN"], ids=["a kill", "a full disk"])
def test_a_write_that_breaks_off_loses_only_its_own_game(history, fate):
    before = history.progress()
    command = [sys.executable, "-B", "-c", UNTIL_THE_LIMIT, fate]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    if fate == "SIG_DFL":
        assert done.returncode < 0 and history.path.with_suffix(".sqlite-journal").exists()
    else:
        assert "cannot be used" in done.stderr and "has room" in done.stderr
    assert history.progress() == before
    assert history.save(WON, "watch") == 5


def test_writers_at_once_lose_no_game_even_of_a_new_file():
    with ThreadPoolExecutor(4) as writers:
        saved = list(writers.map(lambda _: History().save(LOST, "watch"), range(20)))
    assert sorted(saved) == [*range(1, 21)] and History().progress().missed.total() == 20


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("My notes"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: overwrite(path, 4096 * 3), "damaged"),
        (lambda path: run_sql(path, "UPDATE games SET ended = 'soon'"), "damaged"),
        (lambda path: run_sql(path, "UPDATE errors SET missed = '9-9'"), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE errors"), "no such table"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "version 2, from a newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_a_bad_file_is_refused_once_and_left_as_it_is_while_play_goes_on(history, spoil, cause):
    spoil(history.path)
    before, told = history.path.read_bytes(), []
    with pytest.raises(BadFileError, match=cause):
        history.progress()
    keeper = Keeper("practice", told.append)
    assert keeper.save(WON) is None and keeper.save(LOST) is None and not keeper.progress().games
    assert len(told) == 1 and told[0].count(str(history.path)) == 1
    assert history.path.read_bytes() == before


def test_a_watched_loss_is_kept_once_even_if_its_fatal_tile_is_picked(tmp_path):
    commentator, told = Commentator(), []
    playing = commentator.comment(Situation(ONE_TWO_ONE))
    lost = commentator.comment(Situation(Board(("*#*", "121")), State.LOST))
    listeners = GameSaver(told.append), PositionRecorder(tmp_path / "game", told.append)
    for comment in (playing, lost, replace(lost, review=lost.review.picked("B"))):
        for listen in listeners:
            listen(comment)
    with closing(sqlite3.connect(default_path())) as file:
        saved = file.execute("SELECT verdict, tile_column FROM games JOIN errors ON game = id")
        assert saved.fetchall() == [("mistake", 2)] and History().progress().games == 1
    _, last = sorted((tmp_path / "game").iterdir())
    assert last.read_text().endswith("Game: lost\nFatal: [2, 0]\n")
    assert len(told) == 1 and str(default_path()) in told[0]
