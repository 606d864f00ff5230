import os
import signal

import pytest
from hypothesis import settings

# As the command does, before numpy loads: its idle threads would spin on the other core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """Keep profiles and saved frames out of the real home folder."""
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))


@pytest.fixture(autouse=True, scope="session")
def private_history(tmp_path_factory):
    """A fixture that several tests share starts before `private_folders` does."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """A shell's background job ignores Ctrl-C, and every process that it starts would too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
