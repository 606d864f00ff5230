"""Where output goes: results to standard output, messages to standard error."""

import json

from rich.console import Console

# Markup is off, so that a file name is never taken for a style.
results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def print_json(value: object) -> None:
    """Print one line of JSON."""
    print(json.dumps(value), flush=True)
