"""Where the board is in a picture, and what its colours are. Internal."""
