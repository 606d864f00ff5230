"""Nothing that lies over the game is saved, whether or not the system tells of windows."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.board import GOOGLE_LEVELS, State
from bot.player.events import AfterGame, Finished, LoopBegan, Result, Stepped
from bot.player.moves import Flagging
from bot.player.session import Options, Session
from bot.recording.black_box import BlackBox
from bot.recording.clip import Clip
from bot.recording.game_only import GameOnly
from bot.recording.reader import read_recording
from bot.recording.recorder import recording_to
from bot.recording.replay import replay
from calibration.geometry import Region
from calibration.pixels import from_image
from tests.support.windowed import SECRET, Windowed

EASY = GOOGLE_LEVELS["easy"]
PLACES = {  # At this scale the header starts at (40, 30), and is 270 x 36 above 270 x 216.
    "everything": Region(0, 0, 350, 312),
    "some tiles": Region(150, 150, 130, 90),
    "the header's top": Region(170, 10, 120, 45),
    "the menu's place": Region(20, 66, 90, 70),
}
TINY = Region(262, 240, 30, 14)


def is_secret(pixels):
    return bool((pixels & 0xFFFFFF == SECRET).any())


def play(desktop, folder, when, area):
    """Returns all the pictures that were saved."""
    if when == "before":
        desktop.open(area, seconds=0.6)
    elif when != "after":
        desktop.plan[when] = lambda: desktop.open(area, seconds=0.9)
    clip, box = Clip(folder / "a.gif"), BlackBox(lambda _: None)
    with recording_to(folder / "game", print) as record:

        def listen(event):
            for listener in (record, clip, box):
                listener(event)
            if isinstance(event, Stepped) and event.decision.outcome:
                box(Finished(Result.LOST, 10, 8, 0, 0, 0, misjudged=True))
            if isinstance(event, Finished) and when == "after":
                desktop.sleep(1.2)
                desktop.open(area)

        session = Session(desktop, Options(flagging=Flagging.AUTO), listen)
        assert session.play_game().result is Result.WON
        session.watch_ending(0.3)
    clip.save()
    saved = [entry.frame.pixels for entry in read_recording(folder / "game")]
    for file in [*folder.rglob("*.png"), folder / "a.gif"]:
        with Image.open(file) as image:
            saved += map(from_image, ImageSequence.Iterator(image))
    return saved


def check(desktop, folder, when, area):
    assert not any(map(is_secret, play(desktop, folder, when, area)))
    steps = list(replay(folder / "game"))
    assert [step.difference for step in steps if step.difference] == []
    assert steps[-1].state is State.WON


@pytest.mark.parametrize("tells", [True, False])
@pytest.mark.parametrize("when", ["before", 6, "after"])
@pytest.mark.parametrize("place", PLACES)
def test_a_window_is_in_no_saved_picture_and_the_replay_agrees(tmp_path, place, when, tells):
    check(Windowed(EASY, scale=0.6, seed=2, tells=tells), tmp_path, when, PLACES[place])


@pytest.mark.parametrize("when", ["before", 6, "after"])
def test_nor_is_one_that_is_too_small_for_pixels_to_tell(tmp_path, when):
    check(Windowed(EASY, scale=0.6, seed=2, paper=0xAAD751), tmp_path, when, TINY)


def test_with_nothing_in_the_way_every_frame_is_kept_as_it_is():
    events = []
    session = Session(Windowed(EASY, scale=0.6), Options(flagging=Flagging.AUTO), events.append)
    session.play_game()
    session.watch_ending(3)
    (game,) = (GameOnly(event) for event in events if isinstance(event, LoopBegan))
    shown = [event for event in events if isinstance(event, Stepped | AfterGame)]
    assert len(shown) > 50 and all(game.frame_of(event) is event.frame for event in shown)


def test_only_the_last_few_bad_losses_are_kept_and_nothing_of_the_users_goes(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.recording.black_box.user_state_path", lambda *_, **__: tmp_path)
    old = [tmp_path / "losses" / f"2020010{day}-120000-abcd_123" for day in range(1, 9)]
    for folder in [*old, tmp_path / "losses" / "keep this"]:
        folder.mkdir(parents=True)
        (folder / "000.png").touch()
    (old[0] / "notes.txt").touch()
    box = BlackBox(lambda _: None)
    Session(Windowed(EASY, scale=0.6), Options(), box).play_game()
    box(Finished(Result.LOST, 10, 8, 0, 0, 0, misjudged=True))
    *kept, new, named = sorted((tmp_path / "losses").iterdir())
    assert (kept, named.name) == ([old[0], *old[-4:]], "keep this")
    assert np.asarray(Image.open(new / "000.png")).any() and len(list(old[0].iterdir())) == 2
