import sys
from types import SimpleNamespace

import pytest

from bot.desktop import guard
from tests.support.fake_systems import FakeMac, FakeWindows


@pytest.fixture
def windows(tmp_path):
    with FakeWindows().installed(tmp_path) as machine:
        yield machine


@pytest.fixture
def mac(tmp_path):
    if sys.platform == "win32":
        pytest.skip("the macOS lock needs fcntl")
    with FakeMac().installed(tmp_path) as machine:
        yield machine


@pytest.fixture(params=["windows", "mac"])
def machine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def clock(monkeypatch):
    """The guard's time, which passes only when a test says so."""
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds, sleep=lambda _: None)
    monkeypatch.setattr(guard, "time", clock)
    return clock
