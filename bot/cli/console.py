"""Where output goes: results to standard output, messages to standard error."""

import json
from typing import Annotated

import typer
from rich.console import Console

# Markup is off, so that a file name is never taken for a style.
results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
ChoiceOption = Annotated[
    int, typer.Option("--board", min=1, help="Which of several boards: 1 is the largest.")
]


def print_json(value: object) -> None:
    """Print one line of JSON."""
    print(json.dumps(value), flush=True)
