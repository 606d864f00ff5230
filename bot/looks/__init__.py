"""The one list of looks. Nothing else imports a look's own modules."""

from bot.looks.google import Google
from bot.looks.look import AnyLook

LOOKS: tuple[AnyLook, ...] = (Google(),)

LOOK_OF_VERSION_1 = LOOKS[0]
"""Profiles and recordings of that version do not name their look."""
