"""Tests of an optional library skip where it is missing, but never in CI."""

from importlib.util import find_spec

from tests.support.live import give_up


def require_library(name):
    if not find_spec(name):
        give_up(f"not installed: {name}")
