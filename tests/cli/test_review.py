import json

import numpy as np
import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from benchmarks.stills import screenshot
from bot.board import LEVELS, Button, Level
from bot.cli.review import review
from bot.errors import InputError
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from bot.practice.paint.looks import Style
from bot.recording.recorder import recording_to
from calibration.inks import ALARM, as_pixel
from calibration.pixels import from_image, to_image
from tests.support.classic.painter import SKINS, paint
from tests.support.lost_games import LostGame, assert_agrees, lost_games
from tests.support.running import FIXTURES

app = typer.Typer()
app.command()(review)


def run(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False).stdout


def judged(*arguments, typed=None):
    return json.loads(run(*arguments, "--json", typed=typed))


def test_the_verdict_comes_first_above_the_position_before_the_loss():
    verdict, board, _ = run("-", typed="*##\n121").split("\n\n")
    assert verdict.startswith("A mistake: [0,0]")
    assert board == "    0 1 2\n0 | X S M\n1 | 1 2 1\nS safe  M mine  X fatal"


@pytest.mark.parametrize("at", ["2,0", "[2,0]", "(2, 0)", "2 0"])
def test_at_is_read_as_people_write_it(at):
    assert judged("-", "--at", at, typed="*#*\n121")["tile"] == [2, 0]


@pytest.mark.parametrize("at", ["", "2", "-1,0", "B3", "1,2,3", "1.5,2"])
def test_a_bad_at_is_a_clear_error(at):
    with pytest.raises(InputError, match="Give --at COLUMN,ROW"):
        run("-", "--at", at, typed="*#*\n121")


def test_screenshots_are_judged_and_drawn_on(tmp_path):
    shot, drawn = tmp_path / "lost.png", tmp_path / "review.png"
    for game in lost_games(6, [LEVELS["easy"]]):
        painted = screenshot(game.showing([game.fatal]), game.level, Style(), margin=20)
        to_image(painted.pixels).save(shot)
        assert_agrees(judged(shot, "--png", drawn), game)
        with Image.open(drawn) as picture:
            pixels = from_image(picture) & 0xFFFFFF
        (top, left), frame = (
            np.argwhere(
                np.isin(pixels, painted.pixels[painted.grid.field.slices][0, 0] & 0xFFFFFF)
            )[0],
            np.argwhere(pixels == as_pixel(ALARM)),
        )
        y, x = frame.mean(axis=0)
        assert ((x - left) // painted.grid.pitch, (y - top) // painted.grid.pitch) == game.fatal


def recorded_loss(folder):
    """The bot plays until it loses a guess."""
    level = Level(6, 6, 12)
    desktop, boards = PracticeDesktop(level, seed=1, scale=0.5), []
    press = desktop.button_down
    desktop.button_down = lambda *click: (boards.append(desktop.game.board()), press(*click))
    with recording_to(folder, print) as record:
        session = Session(desktop, Options(mines=level.mines), record)
        while not desktop.game.fatal:
            session.play_game()
    return LostGame(level, boards[-1], desktop.game.fatal, desktop.game.mines)


def test_a_recording_is_judged_even_if_a_later_line_is_cut_short(tmp_path):
    game = recorded_loss(tmp_path / "game")
    assert_agrees(judged(tmp_path / "game"), game)
    journal = tmp_path / "game" / "recording.jsonl"
    whole = journal.read_bytes()
    journal.write_bytes(whole + b'{"time"')
    assert_agrees(judged(tmp_path / "game"), game)
    journal.write_bytes(whole[:-5])
    with pytest.raises(InputError, match=r"breaks off.*No game is lost"):
        run(tmp_path / "game")


def test_in_a_folder_of_screenshots_the_first_mine_to_show_is_the_fatal_one(tmp_path):
    desktop = PracticeDesktop(LEVELS["easy"], seed=2)

    def save(name, seconds):
        desktop.sleep(seconds)
        to_image(desktop.capture(desktop.bounds)).save(tmp_path / f"{name}.png")

    desktop.click(desktop.grid.centre((5, 4)), Button.DIG)
    save("a", 2)
    before, fatal = desktop.game.board(), max(desktop.game.mines)
    desktop.click(desktop.grid.centre(fatal), Button.DIG)
    for number in range(6):
        save(f"b{number}", 0.15)
    assert_agrees(judged(tmp_path), LostGame(LEVELS["easy"], before, fatal, desktop.game.mines))


def test_in_a_folder_of_classic_screenshots_the_red_mine_is_the_fatal_one(tmp_path):
    rows = ["#######", "#######", "1121211", ".......", "......."]
    paint(rows, SKINS["small"]).save(tmp_path / "1.png")
    paint([rows[0], "#*#X###", *rows[2:]], SKINS["small"]).save(tmp_path / "2.png")
    assert judged(tmp_path)["tile"] == [3, 1]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("missing.png", "Cannot read"),
        ("recording-v1", "No game is lost"),
        ("screenshots/medium.png", "not lost"),
    ],
)
def test_what_holds_no_loss_is_a_clear_error(source, cause):
    with pytest.raises(InputError, match=cause):
        run(FIXTURES / source)
