"""How much of the answer the user wants to be told."""

from enum import Enum


class Reveal(str, Enum):
    """From least to most. Each level holds all that those before it tell."""

    NONE = "none"
    NUDGE = "nudge"
    PATTERN = "pattern"
    MOVE = "move"
    ALL = "all"

    @property
    def more(self) -> "Reveal":
        """The next level, if there is one."""
        levels = list(Reveal)
        return levels[min(levels.index(self) + 1, len(levels) - 1)]

    @property
    def names_tiles(self) -> bool:
        return self in (Reveal.MOVE, Reveal.ALL)
