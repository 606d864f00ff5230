"""Test data that other people made. It lies beside the checkout, and may be absent."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the outside test data is not in ../shared"
)


def labels_in(folder):
    """None without the outside data. But where that is there, a missing file is a failure."""
    if not SHARED.is_dir():
        return []
    labels = json.loads((SHARED / folder / "labels.json").read_text("utf-8"))
    return [label | {"path": SHARED / folder / label["file"]} for label in labels]
