"""Each word is one reading of a board, oldest first. A / parts its rows, and a ~ is a stall."""

import pytest

from bot.board import Board
from bot.coach.explosions import TimedBoard, first_to_go_off
from tests.support.stalled_losses import watch_a_loss


@pytest.mark.parametrize(
    ("readings", "fatal"),
    [
        ("### ?## *## *#?", (0, 0)),
        ("### ?## ?## ?#? ?#* *#*", (0, 0)),  # The second mine is the first to be read.
        ("### ?## ??# *?# *## *#*", (0, 0)),  # Confetti passes over a covered tile.
        ("### ~?#* ?#* *#*", None),  # Both went off between two looks.
        ("### ~?#* ?#* ?#*", None),  # What the confetti hides may be an earlier mine.
        ("### ~#*# **# **#", None),  # The grass of the second covered the first for a moment.
        ("### 8*# 8*# **#", None),  # The first was misread as a number.
        ("### 1?# 1?# 1** 1**", None),  # The grass of a dig flew over the second.
        ("### 1?# 1*# 1**", (1, 0)),
        ("##1 ?#? *?? *?? **?", (0, 0)),  # Confetti stays on all the tiles around it.
        ("##1 ~?#? *?? *?? **?", None),
        ("##/## #?/?# #?/*#", (0, 1)),  # Confetti flies up.
        ("##/## ?#/#? *#/#?", None),
        ("##/## ~#?/?# #?/*#", None),
        ("### ### ###", None),
    ],
)
def test_a_mine_is_named_only_if_all_else_was_seen_intact_after_it(readings, fatal):
    timed = [
        TimedBoard(Board((*row.lstrip("~").split("/"),)), 0.5 if "~" in row else 0.05)
        for row in readings.split()
    ]
    assert first_to_go_off(timed) == fatal


@pytest.mark.parametrize("seed", [0, 1, 35])
def test_a_coach_that_is_held_up_at_the_fatal_click_blames_no_other_tile(seed):
    assert watch_a_loss(seed, stall=0.45) in ("right", "none")
