"""Tests that need real programs skip where those are missing, but never in CI."""

import os
import shutil

import pytest


def require(*programs):
    """Call this first in a test or fixture, as in `require("Xvfb", "chromium")`."""
    missing = [program for program in programs if shutil.which(program) is None]
    if missing:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"not installed: {', '.join(missing)}")
