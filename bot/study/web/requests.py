"""What the page can ask for, as JSON such as {"do": "dig", "tile": [3, 4]}."""

import msgspec

from bot.board import Position
from bot.coach.steps import Pattern


class _Request(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Look(_Request):
    """Changes nothing."""


class Play(_Request):
    """A new game of that level. With none, back to the game that was left for a drill."""

    level: str | None = None


class Drill(_Request):
    """By default, of what the user misses most."""

    pattern: Pattern | None = None


class Misses(_Request):
    """Drill the positions in which the user went wrong."""


class Next(_Request):
    """The next game, or the next drill."""


class Dig(_Request):
    tile: Position


class Flag(_Request):
    tile: Position


class Hint(_Request):
    pass


class Undo(_Request):
    pass


Request = Look | Play | Drill | Misses | Next | Dig | Flag | Hint | Undo
