"""How a game is dealt and played, with no pixels."""
