import os
import stat
import sys
import threading
from contextlib import nullcontext

import pytest

from calibration.errors import BadFileError
from calibration.files import GIF, PNG, OutputFile, write_whole
from calibration.profile import PROFILE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix links, modes or pipes")


@pytest.mark.parametrize("failure", [OSError(28, "No space"), KeyboardInterrupt()], ids=repr)
def test_a_write_that_is_cut_short_changes_nothing(tmp_path, monkeypatch, failure):
    def fail(_):
        raise failure

    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", fail)
    for name in ("old", "new"):
        with pytest.raises(type(failure)):
            write_whole(tmp_path / name, b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"old": b"old"}


@pytest.mark.parametrize(
    ("kind", "content", "is_replaced"),
    [
        (PNG, b"\x89PNG\r\n\x1a\n...", True),
        (PNG, b"", True),
        (PNG, b"my notes", False),
        (PNG, b"\xff\xd8\xff a JPEG", False),
        (GIF, b"GIF89a...", True),
        (GIF, b"\x89PNG\r\n\x1a\n...", False),
        (PROFILE, b'{"version": 9, "format": "minesweeper-bot profile"}', True),
        (PROFILE, b'{\n  "format": "minesweeper-bot profile",\n  "vers', True),
        (PROFILE, b'{\n  // my editor\n  "tabs": 4,\n}', False),
        (PROFILE, b'{"todo": "make a minesweeper-bot profile"}', False),
        (PROFILE, b'["format"]', False),
    ],
)
def test_only_a_file_of_the_same_kind_is_replaced(tmp_path, kind, content, is_replaced):
    (path := tmp_path / "file").write_bytes(content)
    with nullcontext() if is_replaced else pytest.raises(BadFileError, match="Give --out another"):
        OutputFile(path, kind, "--out").write(b"new")
    assert path.read_bytes() == (b"new" if is_replaced else content)
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_appears_during_the_work_is_safe_too(tmp_path):
    output = OutputFile(tmp_path / "file", GIF, "--gif")
    assert not output.path.exists()
    output.path.write_bytes(b"my notes")
    with pytest.raises(BadFileError, match="is no GIF"):
        output.write(b"new")


@pytest.mark.parametrize("source", ["in/a.gif", "in", "same.gif", "in/../in/a.gif"])
def test_an_input_is_refused_under_any_name(tmp_path, source):
    (tmp_path / "in").mkdir()
    (path := tmp_path / "in" / "a.gif").write_bytes(b"GIF89a")
    os.link(path, tmp_path / "same.gif")
    with pytest.raises(BadFileError, match="is an input"):
        OutputFile(path, GIF, "--gif", [None, tmp_path / "missing", tmp_path / source])


@pytest.mark.parametrize("name", [".", "missing/a.gif"])
def test_a_name_that_cannot_be_written_is_refused_at_once(tmp_path, name):
    with pytest.raises(BadFileError, match="folder"):
        OutputFile(tmp_path / name, GIF, "--gif")


@posix_only
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert link.is_symlink() and file.read_bytes() == b"new"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write_whole(pipe, b"new")
    reader.join(10)
    assert received == [b"new"] and pipe.is_fifo()
