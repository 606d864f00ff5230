"""Where output goes: results to standard output, messages to standard error."""

import json
import re
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult

# What a terminal obeys rather than shows, and the marks that reverse the text after them.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class _Escaped:
    """Spells out the control characters in its text. Rich's own codes are not part of that."""

    content: ConsoleRenderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for part in console.render(self.content, options):
            text = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], part.text)
            yield part if part.control else part._replace(text=text)


class _EscapeAll(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Escaped(it) for it in renderables]


def _console(*, stderr: bool) -> Console:
    """Whatever a file's name or a board holds stays text: no style, no emoji and no command."""
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=stderr)
    console.push_render_hook(_EscapeAll())
    return console


results, messages = _console(stderr=False), _console(stderr=True)


def print_json(value: object) -> None:
    """Print one line of JSON."""
    print(json.dumps(value), flush=True)
