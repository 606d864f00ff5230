import json

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.board import GOOGLE_LEVELS, Level, Tile
from bot.cli.games import run_games
from bot.player.events import Finished, Result
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from bot.recording import clip as clips
from bot.recording import film
from bot.recording.clip import Clip
from bot.recording.end_card import FilmedGame, card_lines
from calibration.pixels import Frame, to_rgb
from tests.support.libraries import require_library
from tests.support.watched import Watched

GRASS, WATER = {(170, 215, 81), (162, 209, 73)}, (144, 202, 249)


def shown(path):
    with Image.open(path) as gif:
        return [
            (np.array(it.convert("RGB")), it.info["duration"]) for it in ImageSequence.Iterator(gif)
        ]


def colours(picture):
    return set(map(tuple, picture.reshape(-1, 3).tolist()))


def test_a_clip_runs_from_the_first_click_into_the_water_at_the_true_speed(tmp_path):
    desktop, clip = PracticeDesktop(GOOGLE_LEVELS["easy"], scale=0.6), Clip(tmp_path / "a.gif")
    session = Session(desktop, Options(), clip)
    finished = session.play_game()
    session.watch_ending(3)
    assert "cut" not in clip.save()
    pictures, delays = zip(*shown(tmp_path / "a.gif"), strict=True)
    assert colours(pictures[0]) >= GRASS
    assert (np.abs(pictures[-2].astype(int) - WATER).max(axis=2) < 16).mean() > 0.4
    assert sum(delays[1:-2]) / 1000 == pytest.approx(finished.seconds + 3, abs=0.15)


def test_pictures_come_back_exactly_with_the_pointer_drawn(tmp_path):
    clip, dice = Clip(tmp_path / "a.gif"), np.random.default_rng(0)
    noise = [dice.choice(np.arange(100, dtype=np.uint32) * 0x20101, (60, 80)) for _ in range(3)]
    frames = [noise[0], noise[1], noise[1], noise[2]]
    for second, pixels in enumerate(frames):
        clip.add(Frame(pixels, second), (40, 20) if second == 3 else None)
    clip.save()
    *plain, (pointed, _) = shown(tmp_path / "a.gif")
    assert all(
        np.array_equal(it, to_rgb(was)) for (it, _), was in zip(plain, frames[:3], strict=True)
    )
    assert tuple(pointed[30, 43]) == (255, 255, 255)


def test_a_clip_that_is_cut_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(film, "_MOST_BYTES", 1000)
    clip, dice = Clip(tmp_path / "a.gif"), np.random.default_rng(0)
    for second in range(9):
        clip.add(Frame(dice.integers(0xFFFFFF, size=(20, 20), dtype=np.uint32), second))
    assert "cut" in clip.save()
    assert len(shown(tmp_path / "a.gif")) < 9


def test_best_keeps_the_fastest_win_and_its_ending(tmp_path, capsys):
    desktop = PracticeDesktop(GOOGLE_LEVELS["easy"], no_guess=True, scale=0.5, seed=1)
    clip = Clip(tmp_path / "a.gif", best=True)

    def slow_down_all_but_the_second(event):
        desktop.sleep(0.3 * (len(desktop.games) != 2))

    listeners = [slow_down_all_but_the_second]
    run_games(
        desktop, Options(), 3, as_json=True, record=None, clip=clip, extra_listeners=listeners
    )
    times = [json.loads(line)["seconds"] for line in capsys.readouterr().out.splitlines()]
    assert min(times) < min(times[0], times[-1]) - 0.1
    (*_, plain, card), delays = zip(*shown(tmp_path / "a.gif"), strict=True)
    assert sum(delays[1:-2]) / 1000 == pytest.approx(min(times) + 2, abs=0.09)
    assert 0.2 < (plain != card).any(axis=2).mean() < 0.5


def test_with_no_win_best_says_so_and_writes_nothing(tmp_path):
    desktop, clip = PracticeDesktop(Level(8, 8, 40)), Clip(tmp_path / "a.gif", best=True)
    assert Session(desktop, Options(), clip).play_game().result is Result.LOST
    assert "No game was won" in clip.save() and not list(tmp_path.iterdir())


def filmed(result, seconds, mines=99, is_taken_over=False):
    finished = Finished(result, 24, 20, seconds, clicks=9, guesses=0)
    return FilmedGame(finished, Level(24, 20, mines).total, is_taken_over)


def test_the_card_names_the_level_the_time_and_the_bot():
    won, lost = filmed(Result.WON, 1.234), filmed(Result.LOST, 0.5)
    assert card_lines([lost, won])[:2] == ("Hard, best of 2", "1.23 s")
    assert card_lines([filmed(Result.WON, 1, mines=10)])[0] == "24 x 20, cleared in"
    level, result, player = card_lines([lost])
    assert (level, result) == ("Hard", "Lost") and "by a bot" in player


@pytest.mark.parametrize(("games", "title"), [(1, "Part of Easy"), (2, "Easy")])
def test_a_game_that_was_taken_over_passes_for_no_whole_one(tmp_path, monkeypatch, games, title):
    desktop, cards = Watched(GOOGLE_LEVELS["easy"]), []
    desktop.by_user((5, 4))
    game = desktop.game
    for blank in [at for at in game.neighbours if game.under(at) is Tile.BLANK]:
        desktop.by_user(blank)
    desktop.sleep(2)
    monkeypatch.setattr(clips, "with_card", lambda pixels, lines: cards.append(lines) or pixels)
    clip = Clip(tmp_path / "a.gif", best=True)
    Session(desktop, Options(), clip).play(games)
    clip.save()
    assert cards[0][0] == f"{title}, cleared in"


def test_an_mp4_is_h264_in_yuv420p_and_as_long_as_the_gif(tmp_path):
    require_library("imageio_ffmpeg")
    from imageio_ffmpeg import read_frames

    for _ in range(2):  # The second replaces the first.
        clip = Clip(tmp_path / "a.gif", mp4=tmp_path / "a.mp4")
        for time, colour in (0, 0xAAD751), (0.33, 0xE5C29F), (0.5, 0x1976D2):
            clip.add(Frame(np.full((61, 81), colour, dtype=np.uint32), time))
        clip.save()
    facts, first, *others = read_frames(str(tmp_path / "a.mp4"))
    assert (facts["codec"], facts["pix_fmt"][:7], facts["size"]) == ("h264", "yuv420p", (82, 62))
    gif_seconds = sum(delay for _, delay in shown(tmp_path / "a.gif")) / 1000
    assert (1 + len(others)) / facts["fps"] == pytest.approx(gif_seconds, abs=0.011)
    assert list(first[:3]) == pytest.approx([0xAA, 0xD7, 0x51], abs=4)
