import os
import stat
import sys
import threading

import pytest

from calibration.files import check_can_create, write_whole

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


def test_a_file_is_replaced_only_if_it_may_be(tmp_path):
    path = tmp_path / "file"
    check_can_create(path)
    write_whole(path, b"first", replace=False)
    with pytest.raises(FileExistsError):
        write_whole(path, b"second", replace=False)
    assert path.read_bytes() == b"first"
    write_whole(path, b"third")
    assert path.read_bytes() == b"third" and list(tmp_path.iterdir()) == [path]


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
