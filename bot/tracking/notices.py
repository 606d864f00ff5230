"""What the user is told while a board is followed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Searching:
    """No board can be played yet."""

    seconds_left: float
    reason: str


@dataclass(frozen=True)
class Noted:
    """Something that the user should know."""

    text: str


Notice = Searching | Noted
