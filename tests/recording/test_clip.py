import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.board import GOOGLE_LEVELS
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from bot.recording import film
from bot.recording.clip import Clip
from calibration.pixels import Frame, to_rgb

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
