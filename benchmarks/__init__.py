"""Measurements of speed and strength. Each module is a command."""

import os

# As in the command line: numpy's idle threads would spin, and count as CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
