"""Arguments and output, one module per command."""

import os

# Set before numpy loads. Our matrices are small, and idle threads spin on the browser's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
