"""Test data that other people made. It lies beside the checkout, and may be absent."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the outside test data is not in ../shared"
)
