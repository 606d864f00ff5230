"""The command by which this user starts the bot, so that messages name one that they have."""

import os
import sys

NAME = "minesweeper-bot"
OVERLAY_TITLE = f"{NAME} overlay"
"""Of the window with the coach's marks, which lets every click through."""
_AS_A_MODULE = " ".join(sys.orig_argv[:3]) if sys.orig_argv[1:3] == ["-m", "bot"] else None
PROGRAM = os.environ.get("MINESWEEPER_BOT_COMMAND") or _AS_A_MODULE or NAME
"""`run.py` sets that variable."""
