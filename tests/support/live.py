"""Tests that need real programs skip where those are missing, but never in CI."""

import os
import shutil

import pytest


def require(*programs):
    """Call this first in a test or fixture, as in `require("Xvfb", "chromium")`."""
    if missing := [program for program in programs if shutil.which(program) is None]:
        give_up(f"not installed: {', '.join(missing)}")


def give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
