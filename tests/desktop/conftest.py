import sys

import pytest

from tests.desktop.fakes import FakeMac, FakeWindows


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
