"""How a game looks at each moment, and the pixels that show it."""
