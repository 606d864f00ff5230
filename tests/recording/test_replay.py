import json
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.board import GOOGLE_LEVELS, Board, State
from bot.errors import InputError
from bot.player.events import LoopBegan, Result, Stepped
from bot.player.moves import Flagging
from bot.player.session import Options, Session
from bot.practice.desktop import PracticeDesktop
from bot.recording import recorder
from bot.recording.black_box import BlackBox
from bot.recording.clip import Clip
from bot.recording.journal import FILE_NAME, VERSION
from bot.recording.reader import CutShortError, read_recording
from bot.recording.recorder import recording_to
from bot.recording.replay import replay
from bot.tracking.notices import Noted
from calibration.errors import BadFileError
from tests.support.damage import damaged
from tests.support.faults import Faults, FaultyDesktop, Trouble

EASY, MEDIUM, _ = GOOGLE_LEVELS.values()
VERSION_1 = Path(__file__).parents[2] / "fixtures" / "recording-v1"
VERSION_2 = VERSION_1.with_name("recording-v2")
LINES = [json.loads(line) for line in (VERSION_1 / FILE_NAME).read_text().splitlines()]


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(VERSION_1, tmp_path / "copy")


def write_journal(folder, lines):
    (folder / FILE_NAME).write_text("".join(json.dumps(line) + "\n" for line in lines))


@pytest.mark.parametrize("flagging", [Flagging.CHORD, Flagging.AUTO])
def test_a_troubled_game_replays_to_the_same_decisions_and_pictures(tmp_path, flagging):
    practice = PracticeDesktop(MEDIUM, seed=1, scale=0.6, size=(600, 500))
    desktop = FaultyDesktop(practice, Faults(dropped=0.05, torn=0.1, times={Trouble.MOVE: 0.6}))
    frames = []
    with recording_to(tmp_path / "new", print) as record:

        def listen(event):
            record(event)
            if isinstance(event, LoopBegan | Stepped):
                frames.append(event.frame)

        Session(desktop, Options(flagging=flagging), listen).play_game()

    entries = list(read_recording(tmp_path / "new"))
    assert sum(entry.setup is not None for entry in entries) > 1
    for entry, frame in zip(entries, frames, strict=True):
        assert entry.frame.pixels.shape == (288, 324)  # The game, and nothing around it.
        assert entry.frame.time == frame.time
        assert (entry.frame.pixels == (0 if entry.seen else frame.pixels)).all()
    assert 0 < sum(entry.seen is not None for entry in entries) < len(entries) / 2
    steps = list(replay(tmp_path / "new"))
    assert [step.difference for step in steps if step.difference] == []
    assert steps[-1].state is practice.game.state


def test_a_recording_of_version_1_still_opens_whole():
    steps = list(replay(VERSION_1))
    solution = Board.parse(VERSION_1.with_suffix(".txt").read_text())
    assert [step.name for step in steps] == sorted(path.name for path in VERSION_1.glob("*.frame"))
    read = [(at, tile) for at, tile in steps[-1].board.tiles() if tile.number is not None]
    assert len(read) > 20
    assert all(tile is solution[at] for at, tile in read)


def test_a_classic_recording_of_version_2_still_opens_whole():
    steps = list(replay(VERSION_2))
    solution = Board.parse(VERSION_2.with_suffix(".txt").read_text())
    assert [step.name for step in steps] == sorted(path.name for path in VERSION_2.glob("*.frame"))
    read = [(at, tile) for at, tile in steps[-1].board.tiles() if tile.number is not None]
    assert len(read) > 20 and steps[-1].state is State.WON
    assert all(tile is solution[at] for at, tile in read)


def test_the_first_difference_is_pointed_at(copy):
    lines = json.loads(json.dumps(LINES))
    digs = [line for line in lines if "frame" in line and len(line.get("actions", ())) > 1]
    for line in digs[:2]:
        line["actions"][0] = ["dig", 99, 99]
    write_journal(copy, lines)
    (step,) = (step for step in replay(copy) if step.difference)
    assert step.name == f"{digs[0]['frame']:06}.frame"
    assert "99, 99" in step.difference


@pytest.mark.parametrize("cut", ["line", "frame", "missing frame"])
def test_a_recording_cut_short_opens_up_to_its_last_whole_frame(copy, cut):
    last = next(index for index, line in enumerate(LINES) if line.get("frame") == 9)
    write_journal(copy, LINES[: last + 1])
    victim = copy / (FILE_NAME if cut == "line" else "000009.frame")
    victim.write_bytes(victim.read_bytes()[:-5])
    if cut == "missing frame":
        victim.unlink()
    names = []
    with pytest.raises(CutShortError):
        names.extend(step.name for step in replay(copy))
    assert names == [f"{number:06}.frame" for number in range(9)]


def test_a_full_disk_ends_the_recording_and_not_the_game(tmp_path, monkeypatch):
    encoded, notes = [], []

    def fill_up(pixels, before, encode=recorder.encode):
        if len(encoded) == 5:
            raise OSError(28, "No space left on device")
        encoded.append(encode(pixels, before))
        return encoded[-1]

    monkeypatch.setattr(recorder, "encode", fill_up)
    with recording_to(tmp_path / "new", notes.append) as record:
        finished = Session(PracticeDesktop(EASY, no_guess=True), Options(), record).play_game()
    assert finished.result is Result.WON
    assert "No space" in notes[0].text
    assert len(list(replay(tmp_path / "new"))) == 5


def test_nothing_that_exists_is_overwritten(copy):
    with pytest.raises(BadFileError, match="not empty"), recording_to(copy, print):
        pass
    with pytest.raises(BadFileError, match="exists"):
        Clip(copy / FILE_NAME)


@pytest.mark.parametrize("name", ["../secret.frame", "/etc/passwd", -1, 1.5])
def test_a_journal_cannot_name_a_file(copy, name):
    shutil.copy(copy / "000000.frame", copy.parent / "secret.frame")
    write_journal(copy, [LINES[0], LINES[1] | {"frame": name}, *LINES[2:]])
    with pytest.raises(InputError, match=r"damaged.*\$\.frame"):
        next(replay(copy))


def test_a_link_out_of_the_folder_is_not_followed(copy):
    (copy / "000000.frame").rename(copy.parent / "outside.frame")
    (copy / "000000.frame").symlink_to(copy.parent / "outside.frame")
    with pytest.raises(InputError, match="not a plain file"):
        next(replay(copy))


def test_a_newer_version_asks_for_an_upgrade(copy):
    write_journal(copy, [LINES[0] | {"version": VERSION + 1}, *LINES[1:]])
    with pytest.raises(InputError, match="Upgrade"):
        next(replay(copy))


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_damage_gives_frames_or_a_clear_error(copy, data):
    lines, frame = LINES[:40], (VERSION_1 / "000001.frame").read_bytes()
    index = data.draw(st.sampled_from([0, 1, 1, 1, 1, 2, 20, 39]))
    lines[index] = data.draw(damaged(lines[index]))
    write_journal(copy, lines)
    (copy / "000001.frame").write_bytes(data.draw(st.just(frame) | st.just(frame) | st.binary()))
    try:
        assert all(step.board.rows > 1 for step in replay(copy))
    except InputError as error:
        assert "recording" in str(error)


def test_an_old_recording_that_differs_shows_what_was_recorded_and_says_why(copy):
    lines = json.loads(json.dumps(LINES))
    next(line for line in lines if len(line.get("actions", ())) > 1)["actions"].reverse()
    write_journal(copy, lines)
    (difference,) = (step.difference for step in replay(copy) if step.difference)
    assert difference.startswith("recorded {'actions'") and "Another release" in difference


def test_a_loss_on_a_move_called_safe_saves_its_frames_unasked():
    desktop, notes = PracticeDesktop(MEDIUM, seed=2, no_guess=True), []
    click = desktop.click

    def slip(point, button):
        on_a_mine = desktop.now() > 0.5
        click(desktop.grid.centre(min(desktop.game.mines)) if on_a_mine else point, button)

    desktop.click = slip
    assert Session(desktop, Options(), BlackBox(notes.append)).play_game().misjudged
    (note,) = notes
    assert isinstance(note, Noted)
    steps = list(replay(Path(note.text.rpartition(" are in ")[2])))
    assert len(steps) > 3
    assert (steps[0].state, steps[-1].state) == (State.FRESH, State.LOST)
