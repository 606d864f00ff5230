"""`practice`, `progress`, `review --all`, and the options of `watch` that keep games."""

import json
import signal
import sys
from contextlib import nullcontext
from urllib.request import ProxyHandler, build_opener

import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from bot.cli.practice import practice
from bot.cli.progress import progress
from bot.cli.review import review
from bot.cli.watch import watch
from bot.errors import InputError
from bot.study.history import History
from calibration.errors import BadFileError, NoBoardError
from tests.support.lesson import Lesson
from tests.support.running import FIXTURES, finish, started
from tests.support.saved_games import LOST, WON

app = typer.Typer()
for command in (practice, progress, review, watch):
    app.command()(command)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_practice_prints_its_address_first_and_serves_until_ctrl_c():
    History().path.parent.mkdir(parents=True)
    History().path.write_text("My notes")
    with started("practice", "--drill", "Mine-Count", BROWSER="true") as process:
        address = process.stdout.readline().strip()
        with build_opener(ProxyHandler({})).open(f"{address}do", b'{"do": "look"}') as answer:
            view = json.load(answer)
        process.send_signal(signal.SIGINT)
        done = finish(process)
    assert view["pattern"] == "mine count" and "damaged" in view["trouble"]
    assert done.returncode == 130 and done.stderr.count("damaged") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["practice", "--drill", "1-3"], "not a pattern. Give one of simple count, 1-1"),
        (["practice", "--level", "5x5/24"], "fewer mines"),
        (["review", "--all"], "needs a folder"),
        (["review", "--all", FIXTURES / "screenshots/medium.png"], "needs a folder"),
        (["review", "--all", FIXTURES / "recording-v1", "--at", "1,1"], "leave out --at"),
        (["watch", "--record", FIXTURES], "not empty"),
    ],
)
def test_bad_input_is_a_clear_error(arguments, cause):
    with pytest.raises((InputError, BadFileError), match=cause):
        run(*arguments)


def test_progress_names_the_next_drill_until_it_is_told_to_forget():
    assert run("progress").startswith("No game is saved yet")
    History().save(WON, "practice", 12.5)
    History().save(LOST, "watch")
    said = run("progress")
    assert said.startswith("You have won 1 of 2 games") and "3x2/2 12.5 s" in said
    assert said.endswith("practice --drill 1-2-1\n")
    assert json.loads(run("progress", "--json"))["patterns_missed"] == {"1-2-1": 1}
    assert json.loads(run("progress", "--forget", "--json"))["games"] == 0


def test_review_all_lists_every_move_and_draws_the_errors(tmp_path):
    game, picture = tmp_path / "game", tmp_path / "errors.png"
    game.mkdir()
    (game / "0.board.txt").write_text("1#1#####")
    with pytest.raises(InputError, match="No move is seen"):
        run("review", "--all", game)
    (game / "1.board.txt").write_text("1#1###2#")
    (game / "2.board.txt").write_text("1*1###2#\nGame: lost")
    assert json.loads(run("review", "--all", game, "--json", "--png", picture)) == {
        "result": "lost",
        "columns": 8,
        "rows": 1,
        "moves": [
            {"tile": [6, 0], "verdict": "needless guess"},
            {"tile": [1, 0], "verdict": "mistake"},
        ],
    }
    said = run("review", "--all", game)
    assert said.startswith("Game 1, 8 x 1, lost: 1 mistake and 1 needless guess.")
    assert "Move 1. A needless guess: [6,0]" in said and "Move 2. A mistake: [1,0]" in said
    with Image.open(picture) as drawn:
        assert drawn.height > 200


@pytest.mark.parametrize(("options", "saved"), [([], 1), (["--no-history"], 0)])
def test_watch_saves_a_finished_game_unless_told_not_to(options, saved, monkeypatch):
    lesson = Lesson()

    def looks(**_):
        for pick in (lambda: (5, 4), lambda: max(lesson.desktop.game.mines)):
            lesson.click(pick())
            yield None
        raise NoBoardError

    lesson.session.looks = looks
    monkeypatch.setattr(
        "bot.cli.coaching.coach_session", lambda *_, **__: nullcontext(lesson.session)
    )
    with pytest.raises(NoBoardError):
        run("watch", *options)
    assert History().progress().games == saved
